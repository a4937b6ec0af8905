/* IRA would spill R to *P, which it is stored to anyway.  Once P is split, LRA must not do so.  */
/* { dg-do run { target x86_64-*-* } } */
/* { dg-options "-fplugin-arg-snug-only=ranges" } */
#include "../reloads/spill.h"

__attribute__ ((noipa)) void
square (double *p, double x)
{
  double r;
  asm volatile ("" : "+r" (p));
  asm volatile ("xor %%eax,%%eax" : : : ALL);
  asm volatile ("" : "=x" (r) : "0" (x));
  r *= r;
  asm volatile ("" : : "x" (r));
  asm volatile ("" : : : "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10",
                "xmm11", "xmm12", "xmm13", "xmm14", "xmm15", ALL);
  *p = r;
}

int
main (void)
{
  double result = 0;
  square (&result, 3);
  return result != 9;
}

/* { dg-final { scan-dump snug_ranges {the plan has [1-9] moves} } } */
