/* { dg-do run } */
/* { dg-options "-ffp-contract=off" } */
#include "kernels.h"

WIDE (wide_fp, double)
WIDE (wide_int, unsigned long)
SCATTERED (scattered)

#define FOR_EACH(i) for (int i = 10; i < 58; i += i % 10 == 7 ? 3 : 1)

double fp_in[60], fp_out[120];
unsigned long in[60], out[120], data[64];

int
main (void)
{
  for (int i = 0; i < 60; i++)
    fp_in[i] = in[i] = data[i ^ 3] = i * i + 1;
  wide_fp (fp_out, fp_in, 0.5);
  wide_int (out, in, 3);
  scattered (data, 3);

  unsigned long sum = 0;
  FOR_EACH (i)
    sum += in[i] ^ i;
  FOR_EACH (i)
    {
      unsigned long product = in[i] * in[i + 1];
      if (fp_out[2 * i] != product + 0.5 || fp_out[2 * i + 1] != product - 0.5
          || out[2 * i] != product + 3 || out[2 * i + 1] != product - 3
          || data[i ^ 3] != sum + i)
        __builtin_abort ();
    }
  return 0;
}

/* { dg-final { differs-from-stock } } */
