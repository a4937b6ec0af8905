/* With the copy-only arm first, early_ra lets the other arm work in place.  The branch and the
   layout stay as they were.  */
/* { dg-do compile { target aarch64*-*-* } } */
/* { dg-options "-fplugin-arg-snug-arms-steps=order -fdump-rtl-all" } */
#include "../../cases/arms/a64_two_sinks.c"

/* { dg-final { scan-dump snug_arms {order the arms: 0 moves in place of 4} } } */
/* { dg-final { scan-assembler {\tcbz\tw4, \.L\d+\n\tst4[^\n]*\n\tret\n} } } */
/* { dg-final { improves-to moves 0 } } */
