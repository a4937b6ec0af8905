/* flags: -O2 */
/* kind: an unrolled tile of multiply-adds fits the registers, yet its accumulators are copied and spilled */
#include <arm_neon.h>

#define EACH(F) F (0) F (1) F (2) F (3) F (4) F (5) F (6)
#define CLEAR(c) float32x4_t p##c = { 0 }, q##c = { 0 }, r##c = { 0 }, s##c = { 0 };
#define SAVE(c) o[4 * c] += p##c * volume, o[4 * c + 1] += q##c * volume, \
  o[4 * c + 2] += r##c * volume, o[4 * c + 3] += s##c * volume;
#define MIX(c) { float32x4_t g = vld1q_f32 (gain + 4 * c); \
  p##c = vfmaq_n_f32 (p##c, g, x[0]); q##c = vfmaq_n_f32 (q##c, g, x[1]); \
  r##c = vfmaq_n_f32 (r##c, g, x[2]); s##c = vfmaq_n_f32 (s##c, g, x[3]); }
#define VOICE { float32x4_t x = vld1q_f32 (in); EACH (MIX) in += 4, gain += 28; }

/* Mixes voices, eight a turn, into groups of 4 frames of 28 channels. */
void mix (float32x4_t *o, const float *in, const float *gains, long voices, long groups, float volume,
          long *clipped)
{
  for (; groups--; o += 28)
    {
      const float *gain = gains;
      EACH (CLEAR)
      for (long v = 0; v < voices / 8; v++)
        { VOICE VOICE VOICE VOICE VOICE VOICE VOICE VOICE }
      for (long v = 0; v < voices % 8; v++)
        VOICE
      EACH (SAVE)
      *clipped += vget_lane_u64 ((uint64x1_t) vmovn_u32 (vcagtq_f32 (o[0], vdupq_n_f32 (1))), 0) != 0;
    }
}
