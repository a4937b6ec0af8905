/* With one region, nothing after IRA frees a dominator tree that snug leaves behind.  */
/* { dg-do run } */
/* { dg-options "-fira-region=one -fchecking" } */
__attribute__ ((noipa)) long rare (long x) { return x + 1; }

__attribute__ ((noipa)) long
endless (long *p, long n)
{
  if (__builtin_expect (n == 78, 0))
    for (;;);
  if (__builtin_expect (p[1] > 5, 0))
    n += rare (p[2]);
  if (__builtin_expect (n == 1079, 0))
    for (;;);
  p[0] = n * 3 + p[3] * p[4] + p[5];
  return n;
}

int
main (void)
{
  long a[6] = { 0, 9 };
  return endless (a, 1) != 2;
}

/* { dg-final { appears-with endless -Os } } */
