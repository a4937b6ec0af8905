/* If R gets no register, LRA must not put it in the memory that it is stored to, which gives XC.  */
/* { dg-do run } */
/* { dg-options "-march=z9-109 -fplugin-arg-snug-only=no-sched1" } */
#include "crowd.h"
#include <string.h>
typedef u64 __attribute__ ((aligned (1), may_alias)) word;
#define ADDRESS(i) (u64) p
TWICE (f, (word *p, word *q, u64 h)
{
  u64 r = *p ^ *q;
  h += r;
  CROWD_WITH (ADDRESS, );
  *p = r;
  return h;
})
char x[16], y[16];
int
main (void)
{
  for (int i = 0; i < 16; i++)
    x[i] = y[i] = i * 37 + 1;
  f ((word *) (x + 1), (word *) x, 3);
  f_reference ((word *) (y + 1), (word *) y, 3);
  return memcmp (x, y, 16) != 0;
}

/* { dg-final { differs-from-stock } } */
