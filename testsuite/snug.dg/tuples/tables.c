/* The constant members of tuples are set before the loop, as far as they fit and no call is in the
   way.  */
/* { dg-options "-fdump-rtl-snug_tuples" } */
#include <arm_neon.h>

#define Q(n) (n) * 37 % 251, (n + 1) * 37 % 251, (n + 2) * 37 % 251, (n + 3) * 37 % 251
#define ROW(n) Q (16 * (n)), Q (16 * (n) + 4), Q (16 * (n) + 8), Q (16 * (n) + 12)
#define V(n) ((uint8x16_t) { ROW (n) })
#define T2(n) ((uint8x16x2_t) { { V (n), V (n + 1) } })
#define T3(n) ((uint8x16x3_t) { { V (n), V (n + 1), V (n + 2) } })
#define T4(n) ((uint8x16x4_t) { { V (n), V (n + 1), V (n + 2), V (n + 3) } })
static const uint8_t bytes[] = { ROW (0), ROW (1) };

void
one_use (uint8x16_t *p, long n)
{
  for (; n--; p++)
    *p = vqtbl4q_u8 (T4 (0), *p);
}

void
extension (uint8x16_t *p, long n)
{
  for (; n--; p += 2)
    for (int i = 0; i < 2; i++)
      p[i] = vqtbx3q_u8 (vqtbl3q_u8 (T3 (0), p[i]), T3 (3), p[i] - 48);
}

void
in_arms (uint8x16_t *p, const char *mode, long rows, long n)
{
  while (rows--)
    for (long i = 0; i < n; i++, p++)
      if (mode[i])
        *p = vqtbl4q_u8 (T4 (0), *p);
      else
        *p = vqtbl4q_u8 (T4 (0), *p >> 2) + vqtbl2q_u8 (T2 (4), *p);
}

void
partly_constant (uint8x16_t *p, uint8x16_t key, long n)
{
  for (; n--; p += 2)
    {
      p[0] = vqtbl3q_u8 (((uint8x16x3_t) { { V (0), key, V (1) } }), p[0]);
      p[1] = vqtbl3q_u8 (((uint8x16x3_t) { { V (2), key, V (3) } }), p[1]);
    }
}

void
short_vectors (uint8x8_t *p, long n)
{
  const uint8x8x4_t t = { { vld1_u8 (bytes), vld1_u8 (bytes + 8),
                            vld1_u8 (bytes + 16), vld1_u8 (bytes + 24) } };
  for (; n--; p += 2)
    p[0] = vtbl4_u8 (t, p[0]), p[1] = vtbl4_u8 (t, p[1]);
}

void
too_many (uint8x16_t *p, long n)
{
#define L(i) vqtbl4q_u8 (T4 (4 * i), *p + i)
  for (; n--; p++)
    *p = L (0) ^ L (1) ^ L (2) ^ L (3) ^ L (4) ^ L (5) ^ L (6) ^ L (7) ^ L (8);
}

void
two_loops (uint8x16_t *p, long n, void (*f) (void))
{
  for (long i = 0; i < n; i++)
    p[i] = vqtbl4q_u8 (T4 (0), p[i]);
  f ();
  for (long i = 0; i < n; i++)
    p[i] = vqtbl4q_u8 (T4 (0), p[i] + 1);
}

void
alpha (uint8_t *out, const uint8x16_t *p, long n)
{
  for (; n--; p++, out += 64)
    vst4q_u8 (out, ((uint8x16x4_t) { { *p, V (0), V (1), vdupq_n_u8 (255) } }));
}

/* { dg-final { before-gcc 16 {scan-dump-times snug_tuples {choose registers: \d+ moves in place} 8} } } */
/* { dg-final { improves-to in_loops 160 } } */
/* { dg-final { improves-to spills 0 } } */
/* { dg-final { same-with-debug-info } } */
