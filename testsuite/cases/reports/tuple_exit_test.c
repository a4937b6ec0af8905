/* flags: -O2 */
/* kind: identical tbl pairs are formed by moves in a loop that also tests a vector in an integer register */
#include <arm_neon.h>

/* Brightens RGBA pixels and drops their alpha, up to the first block that is not opaque. */
long drop_alpha (uint8x8_t *out, const uint8x16_t *in, const uint8x8_t *pick, uint8x16_t lift, long n)
{
  uint8x8_t first = pick[0], second = pick[1], third = pick[2];
  for (; n; n--, in += 2, out += 3)
    {
      uint8x8_t alpha = vmvn_u8 (vshrn_n_u16 ((uint16x8_t) (in[0] & in[1]), 8));
      if (vget_lane_u64 ((uint64x1_t) alpha, 0))
        break;
      uint8x16_t l = vqaddq_u8 (in[0], lift), r = vqaddq_u8 (in[1], lift);
      uint8x8x4_t t = {{ vget_low_u8 (l), vget_high_u8 (l), vget_low_u8 (r), vget_high_u8 (r) }};
      out[0] = vtbl4_u8 (t, first);
      out[1] = vtbl4_u8 (t, second);
      out[2] = vtbl4_u8 (t, third);
    }
  return n;
}
