/* Structs of floats keep their values when their members get registers of their own.  */
/* { dg-do run } */
/* { dg-options "-g -fplugin-arg-snug-stress=1" } */
#include "float-structs.h"

#define SAME(a, b) (__builtin_memcmp (&(a), &(b), sizeof (a)) == 0)
#define CHECK(call, type, ...)                      \
  {                                                 \
    type got = call, wanted = { __VA_ARGS__ };      \
    if (!SAME (got, wanted))                        \
      return __LINE__;                              \
  }

__attribute__ ((noipa)) struct quad
mix (struct quad p, int plain)
{
  return plain ? p : (struct quad) { p.x + 1, p.y / p.x, p.z * p.y, p.w };
}

__attribute__ ((noipa)) struct pair
scale (struct pair p, float k, int plain)
{
  return plain ? p : (struct pair) { p.x * k, p.y * k };
}

/* The bits of an integer are needed here, and so is a sign.  */
__attribute__ ((noipa)) struct tagged { float x; int tag; }
retag (struct tagged p, int plain)
{
  return plain ? p : (struct tagged) { p.x + 1, p.tag + 1 };
}

__attribute__ ((noipa)) struct pair
spread_sign (struct pair p)
{
  union { struct pair p; long bits; } u = { p };
  u.bits >>= 32;
  return u.p;
}

int
main (void)
{
  struct pair p = { 2, -8 }, stored;
  CHECK (bump (p, 1), struct pair, 2, -8);
  CHECK (bump (p, 0), struct pair, 3, -8);
  CHECK (bump_in_place (p, 1), struct pair, 2, -8);
  CHECK (bump_in_place (p, 0), struct pair, 3, -8);
  CHECK (load (&p, 4, 1), struct pair, 2, -8);
  CHECK (load (&p, 4, 0), struct pair, 0.5, -8);
  CHECK ((store (&stored, p, 0), stored), struct pair, 3, -8);
  CHECK (shuffle (p, 0), struct pair, 2, -8);
  CHECK (shuffle (p, 6), struct pair, 3, -7);
  CHECK (scale (p, 3, 1), struct pair, 2, -8);
  CHECK (scale (p, 3, 0), struct pair, 6, -24);
  CHECK (mix ((struct quad) { 2, 4, 6, 8 }, 1), struct quad, 2, 4, 6, 8);
  CHECK (mix ((struct quad) { 2, 4, 6, 8 }, 0), struct quad, 3, 2, 24, 8);
  CHECK (retag ((struct tagged) { 1, -1 }, 0), struct tagged, 2, 0);
  CHECK (spread_sign (p), struct pair, -8, -__builtin_nanf ("0x7fffff"));
  return 0;
}

/* { dg-final { same-with-debug-info } } */
/* { dg-final { differs-from-stock } } */
