/* An outlined parallel loop.  */
/* { dg-do run } */
/* { dg-options "-fopenmp -Wl,--no-warnings" } */

#include "support/pressure.h"

int
main (void)
{
  u64 total = 0;
  fill (100);
#pragma omp parallel for reduction(+ : total) num_threads(2)
  for (int i = 0; i < 8; i++)
    {
      u64 sum = 0;
      EACH (LOAD) EACH (FOLD)
      total += sum;
    }
  CHECK (total == 8 * folded (100));
}
