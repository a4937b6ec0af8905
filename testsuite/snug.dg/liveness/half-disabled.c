/* Either of the two passes can be turned off alone, for any function.  */
/* { dg-options "-fdisable-rtl-snug_prepare=first -fdisable-rtl-snug_liveness=second,last" } */
/* { dg-message "disable pass rtl-snug_" "" { target *-*-* } 0 } */
#include "kernels.h"

WIDE (first, double)
WIDE (second, double)
void small (void) {}
WIDE (last, double)
