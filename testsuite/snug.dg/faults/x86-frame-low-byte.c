/* The low byte of an address in the frame is left to its register.  */
/* { dg-do run { target x86_64-*-* } } */
/* { dg-options "-fplugin-arg-snug-stress=1" } */
__attribute__ ((noipa)) void g (void *p) {}

__attribute__ ((noipa)) long
a4 (long n, long m)
{
  long b[64] = { 0 }, c[64] = { 0 };
  g (b);
  g (c);
  if (n)
    g (c);
  return b[n] + c[m] + (unsigned char) (long) b;
}

int main (void) { return a4 (1, 2) & 7; }

/* { dg-final { differs-from-stock } } */
