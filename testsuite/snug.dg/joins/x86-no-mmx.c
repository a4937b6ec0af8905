/* Without SSE2, a vector of two ints would go in an MMX register, and ruin the x87's stack.  */
/* { dg-do run { target x86_64-*-* } } */
/* { dg-options "-mno-sse2" } */
union parts { double whole; int half[2]; struct { char c[3]; } odd; };
volatile double factor = 1.5;

__attribute__ ((noipa)) int
high_half (double *p)
{
  union parts root;
  __asm__ ("fsqrt" : "=t" (root.whole) : "0" (*p));
  return root.half[1];
}

int
main (void)
{
  double four = 4;
  return high_half (&four) != 0x40000000 || factor * 2 != 3;
}
