/* Packing rounds each element, which the x87 would otherwise keep longer.  */
/* { dg-do run { target x86_64-*-* } } */
/* { dg-options "-mfpmath=387 -fplugin-arg-snug-only=joins" } */
typedef double pair __attribute__ ((vector_size (16)));

__attribute__ ((noipa)) double
sum (long n, const double *c)
{
  pair v = { c[0], c[1] };
  for (long i = 0; i < n; i++)
    if (c[i] > 0)
      v = (pair) { v[0] + c[i], v[1] * c[i] };
  return v[0] - c[0] + v[1];
}

int
main (void)
{
  double c[2] = { -1, 0x1p-60 };
  return sum (2, c) != 0x1p-120;
}
