/* The prologue enters streaming mode, so no path may skip it, although GCC's shrink-wrapping
   would let it.  qemu's two vector lengths differ.  */
/* { dg-do run { target aarch64*-*-* } } */
/* { dg-options "-march=armv9-a+sme -fdump-rtl-snug_prologue" } */
#include <arm_sve.h>
__attribute__ ((noipa)) long rare (long x) __arm_streaming { return x; }

__arm_locally_streaming __attribute__ ((noipa)) long
length_plus (long *p, long n)
{
  if (__builtin_expect (n < 0, 0))
    n = rare (n);
  if (p[1] > 5)
    n += p[2];
  p[0] = n * 3 + p[3] * p[4] + p[5];
  return n + svcntb ();
}

int
main (void)
{
  long a[6] = { 0 };
  return length_plus (a, 1) - 1 != length_plus (a, -1) + 1 || length_plus (a, 0) == svcntb ();
}

/* { dg-final { scan-dump snug_prologue "the prologue stays at the entry" } } */
