/* An auto-increment reads and writes its register in one place, so that read cannot
   be given a reloaded copy.  */
/* { dg-do run } */
/* { dg-options "-fno-tree-vectorize -fplugin-arg-snug-stress=2" } */
#include "kernels.h"

__attribute__ ((noipa)) long *pass_on (long *p) { return p; }

#define START(i) long *p##i = pass_on (rows[i - 10]);
#define STORE(i) *++p##i = i;
#define FINISH(i) ends[i - 10] = p##i;

__attribute__ ((noipa)) void
advance (long **rows, long **ends)
{
  EIGHT (START, 1)
  EIGHT (STORE, 1)
  pass_on (0);
  EIGHT (FINISH, 1)
}

int
main (void)
{
  long cells[8][2], *rows[8], *ends[8];
  for (int i = 0; i < 8; i++)
    rows[i] = cells[i];
  advance (rows, ends);
  for (int i = 0; i < 8; i++)
    if (ends[i] != &cells[i][1] || cells[i][1] != i + 10)
      return 1;
  return 0;
}

/* { dg-final { differs-from-stock } } */
