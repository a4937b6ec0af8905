/* The copies go above the branch, and the other arm then updates them in place.  */
/* { dg-do compile { target aarch64*-*-* } } */
/* { dg-options "-fplugin-arg-snug-arms-steps=hoist -fplugin-arg-snug-stress=1 -fdump-rtl-snug_arms-slim" } */
#include "../../cases/arms/a64_grey_rows.c"

/* { dg-final { scan-dump snug_arms {4 copies hoisted into block} } } */
/* { dg-final { scan-dump snug_arms {(r\d+):V16QI=us_plus\([^)\n]*\1:} } } */
/* { dg-final { same-with-debug-info } } */
