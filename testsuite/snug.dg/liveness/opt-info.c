/* { dg-options "-fopt-info -fno-schedule-insns" } */
#include "kernels.h"
WIDE (wide, double) /* { dg-message {optimized: snug: liveness reordered 1 block of wide: peak pressure .* \d+ -> \d+, predicted spills [1-9]\d+ -> 0} } */
