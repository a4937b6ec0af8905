/* X lives in a slot.  Once the reload in the loop has gone, nothing reads the store before the loop.  */
/* { dg-do run } */
/* { dg-options "-fira-region=one" } */
#include "spill.h"

#if defined __x86_64__
#define HALVE "shr %0"
#elif defined __s390x__
#define HALVE "srlg %0,%0,1"
#elif defined __aarch64__
#define HALVE "lsr %0,%0,1"
#else
#define HALVE "srli %0,%0,1"
#endif

__attribute__ ((noipa)) long
f (volatile long *p)
{
  long x = *p;
  do
    asm (HALVE : "+r" (x) : : "cc");
  while (x & 1);
  SPILL_ALL ();
  return x;
}

/* The same at a join.  */
__attribute__ ((noipa)) long
g (volatile long *p, long flag, long unused, long x)
{
  if (flag)
    p[0] = flag;
  asm ("" : "+r" (x));
  p[1] = x;
  SPILL_ALL ();
  return x;
}

int
main (void)
{
  long in[2] = { 0x4f, 0 };
  return f (in) != 4 || g (in, 0, 0, 5) != 5 || in[1] != 5
         || g (in, 1, 0, 7) != 7 || in[0] != 1 || in[1] != 7;
}

/* { dg-final { before-gcc 15 {scan-dump snug_reload-once {and [1-9][0-9]* stores of \w+ were needless}} riscv* } } */
/* { dg-final { same-with-debug-info } } */
