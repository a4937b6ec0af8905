/* X is still in the register that it was stored from, so the reload after the join goes.  */
/* { dg-do run } */
#include "spill.h"

__attribute__ ((noipa)) long
f (volatile long *p, long flag, long unused, long x)
{
  if (flag)
    p[0] = flag;
  p[1] = x;
  SPILL_ALL ();
  return x;
}

int
main (void)
{
  long out[2] = { 0, 0 };
  if (f (out, 0, 0, 5) != 5 || out[0] != 0 || out[1] != 5)
    return 1;
  return f (out, 1, 0, 7) != 7 || out[0] != 1 || out[1] != 7;
}

/* { dg-final { scan-dump snug_reload-once {[1-9][0-9]* reloads and} } } */
/* { dg-final { same-with-debug-info } } */
