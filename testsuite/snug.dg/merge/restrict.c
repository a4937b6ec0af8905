/* Loads pass the stores through another restrict pointer.  */
/* { dg-final { reorders-to {^(vle32 |vfmacc ){5,}} } } */
/* { dg-final { no-worse-than-stock instructions } } */
/* { dg-final { same-with-debug-info } } */

#include "../../../bench/merge/cases/restrict_axpy.c"
