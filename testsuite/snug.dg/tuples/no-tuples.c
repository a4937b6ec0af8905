/* The pass does not even start on code without tuples.  */
/* { dg-options "-O3 -fplugin-arg-snug-only=tuples,tiles" } */

void
scale (float *restrict out, const float *in, float k, int n)
{
  for (int i = 0; i < n; i++)
    out[i] = in[i] * k;
}

/* { dg-final { same-as-stock } } */
