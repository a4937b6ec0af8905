/* The hooks stay installed after the first function, and do nothing for the second.  */
/* { dg-options "-fplugin-arg-snug-skip-functions=m4_affine -fdump-rtl-sched2" } */
/* { dg-final { scan-dump-not sched2 {snug:} } } */
/* { dg-final { same-as-stock } } */

int first (int x) { return x + 1; }

#include "../../../bench/merge/cases/m4_affine.c"
