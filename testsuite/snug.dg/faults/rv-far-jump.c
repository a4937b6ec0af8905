/* A jump of over 1 MiB goes through ra, so the prologue has to save that first.  */
/* { dg-do run { target riscv*-*-* } } */
/* { dg-options "-march=rv64g -fdump-rtl-snug_prologue" } */
#define TEN(x) x x x x x x x x x x
#define FAR TEN (TEN (TEN (TEN (TEN ("nop\nnop\nnop\n")))))
__attribute__ ((noipa)) long rare (long x) { return x + 1; }

__attribute__ ((noipa)) long
far (long *p, long n)
{
  if (__builtin_expect (n < 0, 0))
    {
      n = rare (n);
      asm volatile (FAR);
      n = rare (n);
    }
  if (__builtin_expect (p[1] > 5, 0))
    n = rare (n + rare (p[2]));
  p[0] = n * 3 + p[3] * p[4] + p[5];
  return n;
}

int
main (void)
{
  long a[6] = { 0 }, b[6] = { 0, 9 };
  return far (a, 1) != 1 || far (b, 1) != 3 || far (a, -5) != -3;
}

/* { dg-final { scan-dump snug_prologue "a far jump could clobber" } } */
