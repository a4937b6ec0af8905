/* { dg-options "-fopt-info -fno-schedule-insns" } */
#include "kernels.h"
WIDE (wide, double) /* { dg-message {optimized: snug: liveness reordered 1 block of wide: peak pressure .* [4-9]\d -> [12]?\d, predicted spills \d+ -> 0} } */
