/* { dg-options "-fdump-rtl-snug_liveness-details" } */
/* { dg-options "-march=z16 -fdump-rtl-snug_liveness-details" { target s390x-*-* } } */
#include "kernels.h"
WIDE (wide, double)

/* { dg-final { improves-to spills 0 } } */
/* { dg-final { same-with-debug-info } } */
/* { dg-final { scan-dump snug_liveness {candidate gcc: \d+ spills} } } */
/* { dg-final { scan-dump snug_liveness {candidate liveness: \d+ spills} } } */
/* { dg-final { scan-dump snug_liveness {^pressure bb 2 \w+ limit \d+ after: \d+ } } } */
