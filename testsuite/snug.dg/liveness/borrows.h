/* SUMS are hot in the small loop, and only pass through the large block.  */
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
  SUMS (START)
  while (n--)
    {
      SUMS (STEP)
      if (__builtin_expect_with_probability (s11 == 0, 0, 0.95))
        {
          unsigned long state = 1;
          ALL (READ) ALL (MIX) ALL (MIX) ALL (MIX) ALL (MIX) ALL (MIX)
          *rare = state;
        }
    }
  SUMS (FINISH)
}
