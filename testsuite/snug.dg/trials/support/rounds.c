/* Rounds of table lookups, for which no allocation is without spills.  */
#include <stdint.h>

extern const uint64_t t0[256], t1[256], t2[256], t3[256], t4[256], t5[256];

#define B(w, n) ((w) >> 8 * (n) & 255)
#define MIX(a, b, c, d, e, f) (t0[B (a, 0)] + t1[B (b, 1)] + t2[B (c, 2)] + t3[B (d, 4)] + t4[B (e, 5)] + t5[B (f, 7)])
#define STIR(s) { uint64_t u0 = MIX (s##0, s##2, s##4, s##6, s##1, s##3), u1 = MIX (s##1, s##3, s##5, s##0, s##2, s##4), \
  u2 = MIX (s##2, s##4, s##6, s##1, s##3, s##5), u3 = MIX (s##3, s##5, s##0, s##2, s##4, s##6), \
  u4 = MIX (s##4, s##6, s##1, s##3, s##5, s##0), u5 = MIX (s##5, s##0, s##2, s##4, s##6, s##1), \
  u6 = MIX (s##6, s##1, s##3, s##5, s##0, s##2); \
  s##0 = u0, s##1 = u1, s##2 = u2, s##3 = u3, s##4 = u4, s##5 = u5, s##6 = u6; }
#define ALL(F) F (0) F (1) F (2) F (3) F (4) F (5) F (6)
#define GET(i) uint64_t x##i = pool[i], y##i = pool[7 + i];
#define FEED(i) y##i += x##i;
#define PUT(i) pool[i] = x##i, pool[7 + i] = y##i;

/* Advances two coupled generators of seven words. */
void advance (uint64_t *pool, long steps)
{
  ALL (GET)
  while (steps--)
    { STIR (x) STIR (y) ALL (FEED) }
  ALL (PUT)
}
