/* The constant goes to the literal pool, whose register IRA must not hand out.  */
/* { dg-do compile { target s390x-*-* } } */
/* { dg-options "-march=z16 -fno-tree-vectorize -fdump-rtl-snug_liveness -fdump-rtl-reload" } */
#include "kernels.h"

#define START(i) long s##i = in[i];
#define STEP(i) s##i = s##i * 3 + (s##i >> 5);
#define FINISH(i) in[i] = s##i;

void
accumulate (long *in, int n)
{
  EIGHT (START, 1) EIGHT (START, 2)
  while (n--)
    {
      EIGHT (STEP, 1) EIGHT (STEP, 2)
    }
  EIGHT (FINISH, 1) EIGHT (FINISH, 2)
  in[0] ^= 0x123456789abcdef1;
}

/* { dg-final { scan-dump snug_liveness {sets the literal pool's register aside} } } */
/* { dg-final { scan-dump-not reload {Spilling r\d+\(13\)} } } */
/* { dg-final { differs-from-stock } } */
