/* IRA notes that K equals *Q.  If K gets no register, LRA could take it from
   there, and make an XC of two words that overlap in part.  */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-march=z16 -fplugin-arg-snug-only=no-sched1" } */
#include "../spare-registers/crowd.h"
#include <string.h>
typedef u64 __attribute__ ((aligned (1), may_alias)) word;

#define ADDRESS(i) (u64) q
TWICE (f, (word *p, word *q, u64 h)
{
  u64 k = *q;
  h += k;
  CROWD_WITH (ADDRESS, );
  asm ("" : "+r" (p) : "r" (h));
  *p ^= k;
  return h + (u64) q;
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

/* { dg-final { never-appears {\txc\t.*,\d+\(%r(?!15)} } } */
/* The guard after IRA is enough, as it must be if ranges makes the first change.  */
/* { dg-final { never-appears {\txc\t.*,\d+\(%r(?!15)} -fplugin=./other.so -fplugin-arg-other-skip=snug_storage } } */
/* { dg-final { appears-with {\txc\t.*,\d+\(%r(?!15)} -fplugin=./other.so -fplugin-arg-other-skip=snug_storage -fplugin-arg-other-skip=snug_storage_lra } } */
