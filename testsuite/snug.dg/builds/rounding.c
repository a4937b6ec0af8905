/* Arithmetic stays on its side of a change of the rounding mode.  */
/* { dg-do run } */
/* { dg-options "-frounding-math -lm" } */

#include "support/pressure.h"
#include <fenv.h>

double three[VALUES], low[VALUES], high[VALUES];

#define DOWN(n) low[SLOT (n)] = 1 / three[SLOT (n)];
#define UP(n) high[SLOT (n)] = 1 / three[SLOT (n)];

__attribute__ ((noipa)) void
bounds (void)
{
  fesetround (FE_DOWNWARD);
  EACH (DOWN)
  fesetround (FE_UPWARD);
  EACH (UP)
  fesetround (FE_TONEAREST);
}

int
main (void)
{
  for (int i = 0; i < VALUES; i++)
    three[i] = 3;
  bounds ();
  for (int i = 0; i < VALUES; i++)
    CHECK (low[i] == 0x1.5555555555555p-2 && high[i] == 0x1.5555555555556p-2);
}
