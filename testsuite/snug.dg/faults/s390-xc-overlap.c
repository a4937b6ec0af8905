/* A repeated load is folded into "memory ^= register", which gives XC.  XC works a byte at a time,
   so it is wrong if the two unaligned words overlap.  A spill slot, at %r15, does no harm.  */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-march=z16 -fno-tree-vectorize -fdump-rtl-snug_liveness" } */
#include <string.h>
typedef unsigned long u64;
typedef u64 __attribute__ ((aligned (1), may_alias)) word;
#define R(F) F(0) F(1) F(2) F(3) F(4) F(5) F(6) F(7) F(8) F(9) F(10) F(11) F(12) F(13) F(14) F(15) F(16) F(17)
#define LOAD(i) u64 a##i = *(word *) (in + 8 * i);
#define MIX1(i) h = (h ^ a##i) * 31;
#define MIX2(i) h = (h + a##i) * 33;
#define BODY                                                                   \
  u64 k = *(word *) (in + 144), h = k;                                         \
  R (LOAD) R (MIX1) R (MIX2)                                                   \
  *(word *) out[h & 1] ^= k;                                                    \
  return h;
__attribute__ ((noipa)) u64 f (char **out, char *in) { BODY }
__attribute__ ((noipa, optimize ("O0"))) u64 reference (char **out, char *in) { BODY }
char x[160], y[160];
int
main (void)
{
  for (int i = 0; i < 160; i++)
    x[i] = y[i] = i * 37 + 1;
  char *to_x[] = { x + 145, x + 145 }, *to_y[] = { y + 145, y + 145 };
  return f (to_x, x) != reference (to_y, y) || memcmp (x, y, 160);
}

/* { dg-final { scan-dump snug_liveness {split \d+ live ranges} } } */
/* { dg-final { never-appears {\txc\t.*,\d+\(%r(?!15)} } } */
/* { dg-final { differs-from-stock } } */
