/* The last value of the loop is in an unpacked SVE vector, with one int in each
   64-bit container.  Its second doubleword is not lane 1 of a V2DI.  */
/* { dg-do run { target aarch64*-*-* } } */
/* { dg-options "-march=armv8.2-a+sve -msve-vector-bits=256" } */
#include <stdint.h>
#include <sys/prctl.h>
#define N 100
__attribute__ ((noipa)) int32_t
append (int64_t *restrict out, const int64_t *restrict in, const int32_t *restrict w)
{
  int32_t last = 0;
  for (int i = 0; i < N; i++)
    {
      last = w[i] * 3 + 1;
      out[4 * i] = in[3 * i];
      out[4 * i + 1] = in[3 * i + 1];
      out[4 * i + 2] = in[3 * i + 2];
      out[4 * i + 3] = last;
    }
  return last;
}
int64_t out[4 * N], in[3 * N];
int32_t w[N];
__attribute__ ((constructor)) static void
set_length (void)
{
  prctl (PR_SVE_SET_VL, 32);
}
int
main (void)
{
  for (int i = 0; i < N; i++)
    w[i] = i;
  return append (out, in, w) != (N - 1) * 3 + 1;
}

/* { dg-final { differs-from-stock } } */
