#include <stdio.h>

__attribute__ ((noipa)) static long
dot (const long *a, const long *b)
{
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

int
main (void)
{
  const long a[] = { 1, 2, 3, 4 }, b[] = { 5, 6, 7, 8 };
  printf ("%ld\n", dot (a, b));
}
