/* These terms are in vector registers, where their sums are cheaper.  */
/* { dg-do compile { target s390x-*-* } } */
/* { dg-options "-march=z15 -fplugin-arg-snug-only=halves" } */
typedef unsigned __int128 wide;

unsigned long
chain (wide *a)
{
  return ((a[0] ^ a[1]) + (a[2] ^ a[3]) + (a[4] ^ a[5]) + (a[6] ^ a[7])) >> 64;
}

void
rows (unsigned long *out, wide *a, long n)
{
  for (long i = 0; i < n; i++, a += 6)
    out[i] = (a[0] + a[1] + a[2] + a[3] + a[4] + a[5]) >> 64;
}

/* { dg-final { same-as-stock } } */
