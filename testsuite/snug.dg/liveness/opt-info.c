/* { dg-options "-fopt-info -fno-schedule-insns -fdump-rtl-snug_liveness" } */
#include "kernels.h"
WIDE (wide, double) /* { dg-message {optimized: snug: liveness: reordered 1 block of wide} } */

/* { dg-final { scan-dump snug_liveness {peak pressure .* [4-9]\d -> [12]?\d, predicted spills \d+ -> 0} } } */
