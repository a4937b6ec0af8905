/* The sums are hot in the small loop, and only pass through the large block.  */
/* { dg-do compile { target s390x-*-* riscv64-*-* } } */
/* { dg-options "-fno-tree-vectorize -fdump-rtl-snug_liveness" } */
#include "kernels.h"

#define START(i) unsigned long s##i = in[i];
#define STEP(i) s##i += s##i >> 3;
#define FINISH(i) in[i] = s##i;
#define READ(i) unsigned long w##i = rare[i] * state; state ^= w##i >> 7;
#define MIX(i) state = (state ^ w##i) * w##i;
#define ALL(X) EIGHT (X, 1) EIGHT (X, 2) EIGHT (X, 3)

void
pass_through (unsigned long *in, unsigned long *rare, int n)
{
  EIGHT (START, 1)
  while (n--)
    {
      EIGHT (STEP, 1)
      if (__builtin_expect_with_probability (s11 == 0, 0, 0.95))
        {
          unsigned long state = 1;
          ALL (READ) ALL (MIX) ALL (MIX) ALL (MIX) ALL (MIX) ALL (MIX)
          *rare = state;
        }
    }
  EIGHT (FINISH, 1)
}

/* { dg-final { scan-dump snug_liveness {borrows \d+ registers} } } */
/* Each limit lies below what split-ranges=off reaches.  */
/* { dg-final { improves-to spills [expr {[istarget s390x-*] ? 120 : 30}] } } */
/* { dg-final { same-with-debug-info } } */
