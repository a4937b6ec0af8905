/* B has escaped, A has not, and they share a stack slot.  No load from B may be
   repeated after the stores to A.  */
/* { dg-do run } */
/* { dg-options "-fno-tree-vectorize" } */
#include "forty.h"

#define LOAD(i) x##i = q[i]; s = s * 3 + x##i;
#define STORE(i) p[i] = s;

unsigned long *published;

__attribute__ ((noipa)) unsigned long *
fill (void)
{
  for (int i = 0; i < 40; i++)
    published[i] = 100 + i;
  return published;
}

__attribute__ ((noipa)) unsigned long
f (unsigned long i, unsigned long j)
{
  unsigned long s = 0;
  FORTY (DECLARE)
  {
    unsigned long b[40];
    published = b;
    unsigned long *q = fill ();
    FORTY (LOAD)
  }
  {
    unsigned long a[40], *p = a + i;
    FORTY (STORE)
    s = a[j];
  }
  FORTY (MIX)
  return s;
}

int main (void) { return f (0, 1) != expected (); }

/* { dg-final { differs-from-stock } } */
