/* Written so that forty products are live at once.  Prints 9582400.  */

#include <stdio.h>

#define EIGHT(F, n) F (n##0) F (n##1) F (n##2) F (n##3) F (n##4) F (n##5) F (n##6) F (n##7)
#define FORTY(F) EIGHT (F, 1) EIGHT (F, 2) EIGHT (F, 3) EIGHT (F, 4) EIGHT (F, 5)
#define PRODUCT(i) double x##i = in[i] * in[i + 1];
#define RESULT(i) out[2 * i] = x##i + bias, out[2 * i + 1] = x##i - bias;

__attribute__ ((noipa)) static void
crowded (double *restrict out, const double *restrict in, double bias)
{
  FORTY (PRODUCT)
  FORTY (RESULT)
}

int
main (void)
{
  double in[64], out[128] = { 0 }, sum = 0;
  for (int i = 0; i < 64; i++)
    in[i] = i;
  crowded (out, in, 3);
  for (int i = 0; i < 128; i++)
    sum += out[i] * i;
  printf ("%.0f\n", sum);
}
