/* Sums whose halves are read one by one.  Each function's twin is not optimized.  */
/* { dg-do run } */
typedef unsigned long u64;
typedef unsigned __int128 u128;
#define TWINS(name, ...)                                                     \
  __attribute__ ((noipa)) void name (u64 *r, const u64 *a, long n) { __VA_ARGS__ } \
  __attribute__ ((noipa, optimize ("O0"))) void name##_0 (u64 *r, const u64 *a, long n) { __VA_ARGS__ }

TWINS (add, u64 carry = 0;
       for (long i = 0; i < n; i++) { u128 t = (u128) r[i] + a[i] + carry; r[i] = t; carry = t >> 64; })
TWINS (multiply_add, u64 carry = 0;
       for (long i = 0; i < n; i++) { u128 t = (u128) a[i] * a[0] + r[i] + carry; r[i] = t; carry = t >> 64; })
TWINS (dot, u128 t = 0;
       for (long i = 0; i < n; i++) t += (u128) a[i] * r[i];
       r[0] = t; r[2] = t >> 64;)
TWINS (columns, u128 t = (u128) a[0] * a[3] + (u128) a[1] * a[2]; r[0] = t;
       t = (t >> 64) + (u128) a[1] * a[3] + (u128) a[2] * a[2]; r[2] = t; r[4] = t >> 64;)
TWINS (conditional, u128 t = a[0];
       for (long i = 1; i < n; i++) if (a[i] > r[i]) t += a[i]; else t = t + t + 1;
       r[0] = t; r[2] = t >> 64;)
/* This one is needed whole.  */
TWINS (divided, r[0] = ((u128) a[0] + a[1] + a[2]) / (a[3] | 1);)

#define CHECK(name)                                   \
  name (ours, a, 8), name##_0 (theirs, a, 8);         \
  if (__builtin_memcmp (ours, theirs, sizeof ours))   \
    return 1;

int
main (void)
{
  static const u64 edges[] = { 0, 1, -1ul, -2ul, 1ul << 63, 0x9e3779b97f4a7c15 };
  u64 a[8], ours[8], theirs[8];
  for (unsigned round = 0, x = 1; round < 500; round++)
    {
      for (int i = 0; i < 8; i++)
        {
          a[i] = edges[((x = x * 1103515245 + 12345) >> 16) % 6];
          ours[i] = theirs[i] = edges[(x >> 24) % 6];
        }
      CHECK (add) CHECK (multiply_add) CHECK (dot) CHECK (columns) CHECK (conditional) CHECK (divided)
    }
  return 0;
}

/* { dg-final { if {[istarget s390x-*-*]} {scan-dump-times snug_halves {double words of (add|multiply_add|dot) are split} 3} } } */
/* { dg-final { if {[istarget x86_64-*-*]} {scan-dump snug_halves {they are in a loop}} } } */
/* { dg-final { scan-dump snug_halves {double words of columns are split} } } */
/* { dg-final { scan-dump snug_halves {is needed whole} } } */
/* { dg-final { same-with-debug-info } } */
