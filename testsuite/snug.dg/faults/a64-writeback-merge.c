/* Q equals P, but must not be merged with it: the store of Q increments P, and
   "str xN, [xN, 16]!" is unpredictable.  qemu forgives it.  */
/* { dg-do run { target aarch64*-*-* } } */
/* { dg-options "-fplugin-arg-snug-only=ranges -fplugin-arg-snug-stress=1" } */
#include "crowded-loop.h"
struct node { struct node *prev; long key; } pool[200];

__attribute__ ((noipa)) long
chain (struct node *p, struct node *end, long *v, int n)
{
  LOAD_VALUES
  while (p != end)
    {
      struct node *q = p++;
      p->prev = q;
    }
  CROWDED_LOOP ()
  return SUM;
}

int
main (void)
{
  chain (pool, pool + 199, in, 100);
  for (int i = 1; i < 200; i++)
    if (pool[i].prev != pool + i - 1)
      return 1;
  return 0;
}

/* { dg-final { differs-from-stock } } */
/* { dg-final { appears-with {\tstr\tx\d+, \[x\d+, 16\]!} } } */
/* { dg-final { never-appears {\tstr\t(x\d+), \[\1(, 16\]!|\], )} } } */
