/* For the demo without a network: a 32-point butterfly network in straight-line code.  */
#include "driver.h"

__attribute__ ((noinline)) void
butterflies (const double *restrict in, double *restrict out, const double *restrict weights)
{
  double x[32];
#pragma GCC unroll 32
  for (int i = 0; i < 32; i++)
    x[i] = in[i];
#pragma GCC unroll 5
  for (int stage = 0; stage < 5; stage++)
#pragma GCC unroll 32
    for (int i = 0; i < 32; i++)
      if (!(i >> stage & 1))
        {
          double turned = x[i + (1 << stage)] * weights[(i + stage) % 32];
          x[i + (1 << stage)] = x[i] - turned;
          x[i] += turned;
        }
#pragma GCC unroll 32
  for (int i = 0; i < 32; i++)
    out[3 * i] = x[i];
}

int main (void)
{
  static double in[32], out[96], weights[32];
  fill_doubles (in, 32);
  fill_doubles (weights, 32);
  butterflies (in, out, weights);
  print_bytes (out, sizeof out);
}
