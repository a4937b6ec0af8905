/* flags: -O3 */
/* kind: a constant lookup table of four registers is rebuilt inside the loop for each tbl */
#include <arm_neon.h>

#define Q(n) (n) * (n) / 64, (n + 1) * (n + 1) / 64, (n + 2) * (n + 2) / 64, (n + 3) * (n + 3) / 64
#define R(n) Q (n), Q (n + 4), Q (n + 8), Q (n + 12)
static const uint8_t curve[128] = { R (0), R (16), R (32), R (48), R (64), R (80), R (96), R (112) };

static inline uint8x16x4_t gather (uint8x16_t a, uint8x16_t b, uint8x16_t c, uint8x16_t d)
{
  return (uint8x16x4_t) {{ a, b, c, d }};
}

/* Applies a tone curve to 7-bit RGBA, two blocks a turn. */
void tone (uint8_t *px, long turns)
{
#define SLICE(n) vld1q_u8 (curve + 16 * (n))
  const uint8x16x4_t dark = gather (SLICE (0), SLICE (1), SLICE (2), SLICE (3));
  const uint8x16x4_t light = gather (SLICE (4), SLICE (5), SLICE (6), SLICE (7));
  for (; turns--; px += 128)
    {
      uint8x16x4_t p = vld4q_u8 (px), q = vld4q_u8 (px + 64);
#define MAP(v) v = vqtbl4q_u8 (dark, v) | vqtbl4q_u8 (light, v - 64)
      MAP (p.val[0]), MAP (p.val[1]), MAP (p.val[2]);
      MAP (q.val[0]), MAP (q.val[1]), MAP (q.val[2]);
      vst4q_u8 (px, p);
      vst4q_u8 (px + 64, q);
    }
}
