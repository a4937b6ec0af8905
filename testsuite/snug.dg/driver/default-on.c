/* The pass needs no only=, and follows each function's own settings.  */
/* { dg-do compile { target s390x-*-* } } */
/* { dg-options "-march=z196 -fdump-rtl-all-details" } */
#include "../liveness/kernels.h"

WIDE (plain, double)
__attribute__ ((optimize ("O1"))) WIDE (at_o1, double)
__attribute__ ((target ("arch=z16"))) WIDE (on_z16, double)

/* { dg-final { scan-dump snug_liveness {reordered 1 block of plain} } } */
/* { dg-final { differs-from-stock } } */
/* { dg-final { scan-dump-not snug_liveness {at_o1} } } */
/* { dg-final { scan-dump-times snug_liveness {FP limit 16 after} 1 } } */
/* { dg-final { scan-dump-times snug_liveness {FP limit 32 after} 1 } } */
