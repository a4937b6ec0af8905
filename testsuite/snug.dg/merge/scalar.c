/* { dg-options "-fplugin-arg-snug-stress=1 -fno-tree-vectorize" } */
/* { dg-final { same-as-stock } } */

void scale (float *restrict a, const float *restrict b, int n)
{
  for (int i = 0; i < n; i += 2)
    a[i] = 3 * b[i], a[i + 1] = 5 * b[i + 1];
}
