/* GCC may have put an equal pointer in the place of a restrict one, so no load passes a store.
   The strips are still renamed.  */
/* { dg-final { keeps-accesses-in-order } } */
/* { dg-final { spreads-over 4 } } */
/* { dg-final { no-worse-than-stock instructions } } */
/* { dg-final { same-with-debug-info } } */

#include "../../../bench/merge/cases/restrict_axpy.c"
