/* { dg-options "-fdump-rtl-snug_liveness-details" } */
#include "kernels.h"
WIDE (wide, double)

/* { dg-final { scan-dump snug_liveness {takes order [\w-]+: 0 spills predicted} } } */
/* { dg-final { no-worse-than-stock spills } } */
/* { dg-final { same-with-debug-info } } */
/* { dg-final { scan-dump snug_liveness {candidate gcc: \d+ spills} } } */
/* { dg-final { scan-dump snug_liveness {candidate liveness: \d+ spills} } } */
/* { dg-final { scan-dump snug_liveness {^pressure bb 2 \w+ limit \d+ after: \d+ } } } */
