/* Ordering a block of many calls would take quadratic time.  */
/* { dg-do run } */
/* { dg-options "-fdump-rtl-snug_liveness" } */
typedef unsigned long u64;
#define X4(x) x x x x
#define ROUND a += g (b, c); d += g (e, f); h += g (i, j); k += g (l, m); n += g (o, q); b += g (r, a); \
  c += g (d, h); e += g (k, n); i += g (b, e); l += g (c, i); o += g (l, a); r += g (o, d);

__attribute__ ((noipa)) u64 g (u64 x, u64 y) { return x ^ y; }

__attribute__ ((noipa)) u64
calls (u64 *p)
{
  u64 a = p[0], b = p[1], c = p[2], d = p[3], e = p[4], f = p[5], h = p[6], i = p[7], j = p[8],
      k = p[9], l = p[10], m = p[11], n = p[12], o = p[13], q = p[14], r = p[15];
  X4 (X4 (ROUND ROUND))
  return a + b + c + d + e + h + i + k + l + n + o + r;
}

int
main (void)
{
  u64 p[16] = { 0 };
  return calls (p) != 0;
}

/* { dg-final { scan-dump snug_liveness {of calls alone: its calls are past the size limit} } } */
