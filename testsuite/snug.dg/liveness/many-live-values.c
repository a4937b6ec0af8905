/* Following each of many values through each of many blocks would take quadratic time.  */
/* { dg-options "-fno-tree-vectorize -fdump-rtl-snug_liveness" } */
#include "kernels.h"

#define LOAD(i) long v##i = *p;
#define STORE(i) *p = v##i;

void
f (volatile long *p)
{
#define ROW(F, r) EIGHT (F, r##1) EIGHT (F, r##2) EIGHT (F, r##3) EIGHT (F, r##4) EIGHT (F, r##5) EIGHT (F, r##6)
#define ALL(F) ROW (F, 1) ROW (F, 2) ROW (F, 3) ROW (F, 4) ROW (F, 5) ROW (F, 6)
  ALL (LOAD)
  if (*p)
    *p = v111 * v112;
  ALL (STORE)
}

/* { dg-final { scan-dump snug_liveness {the values that live through it are past the size limit} } } */
