/* Two operations sink by a block each, and the second reads a copy of the first.  */
/* { dg-do compile { target s390x-*-* } } */
/* { dg-options "-march=z16 -fplugin-arg-snug-only=sink -fplugin-arg-snug-stress=1" } */
void
walk (unsigned long *x, unsigned long n)
{
  unsigned long *y = x + (n & 1);
  for (unsigned long i = 0; i < n; i++)
    {
      unsigned long b = y[i + 2], c = x[i + 3];
      x[i + 1] = c;
      y[i] = b >> 3;
      x[i] = b - c;
    }
}

/* { dg-final { scan-dump snug_sink {operations of walk move} } } */
