/* { dg-options "-fdump-rtl-snug_liveness" } */
long
dot (const long *a, const long *b, int n)
{
  long sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

/* { dg-final { same-as-stock } } */
/* { dg-final { scan-dump snug_liveness {keeps the order of dot: registers suffice} } } */
