/* The next b is copied into b, which is read through a paradoxical subreg.  So it holds more bits
   than its mode too.  */
/* { dg-do compile { target x86_64-*-* } } */
/* { dg-options "-Os -fno-strict-aliasing -fplugin-arg-snug-stress=1 -fdump-rtl-snug_liveness" } */
extern void report (long);

void f (unsigned long *w, unsigned long n)
{
  unsigned short a = w[0], b = w[1], c = n;
  for (unsigned long i = 0; i < n; i++)
    {
      unsigned short next_a = a << (i & 3), next_b = b ^ i, next_c = c ^ i;
      report (c);
      report (c);
      w[71] ^= a >> (b & 7);
      w[b & 63] = a;
      a = next_a, b = next_b, c = next_c;
    }
  w[73] = a + b + c;
}

/* { dg-final { scan-dump snug_liveness {gets no slot: it holds more bits than its mode} } } */
