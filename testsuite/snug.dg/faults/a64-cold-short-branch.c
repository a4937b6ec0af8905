/* If a copy left the block with the tbz cold, its branch would not reach the hot section.  */
/* { dg-do run { target aarch64*-*-* } } */
/* { dg-options "-freorder-blocks-and-partition -fno-toplevel-reorder -fdump-rtl-snug_frames" } */
__attribute__ ((noipa)) long rare (long x) { return x + 1; }
__attribute__ ((noipa, cold)) long cold (long x) { return x + 2; }

__attribute__ ((noipa)) long
split (long *p, long n)
{
  if (n < 0)
    n = cold (n);
  if (n & 64)
    p[7]++;
  if (__builtin_expect (n & 16, 0))
    {
      n = rare (n);
      if (n & 32)
        p[6] = rare (n);
    }
  p[0] = n * 3 + p[3] * p[4] + p[5];
  return n;
}

asm (".pushsection .text.unlikely,\"ax\"\n.skip 40000\n.popsection");

int
main (void)
{
  long p[9] = { 0 };
  return split (p, 0) != 0 || split (p, -130) != -128;
}

/* { dg-final { scan-dump snug_frames "declined: it has a cold section" } } */
