/* Nothing reads X in the end, but -O1 keeps its copies in the loop.  Those must go with
   the definitions before it.  */
/* { dg-options "-O1 -fplugin-arg-snug-only=tuples -fplugin-arg-snug-stress=1 -fdump-rtl-snug_tuples" } */
#include <arm_neon.h>
#define MAKE(...) ((uint32x4x4_t) { { __VA_ARGS__ } })

void
f (uint32_t *out, const uint32_t *in, unsigned path)
{
  uint32x4x4_t x = vld1q_u32_x4 (in + 68);
  for (int n = 1 + (path & 1); n > 0; n--)
    {
      uint32x4_t a = x.val[0], b = x.val[1], c = x.val[2], d = x.val[3];
      if (path >> 1 & 1)
        {
          x = MAKE (x.val[2], x.val[1], x.val[0], x.val[3]);
          b = vaddq_u32 (x.val[1], x.val[2]);
          d = vmlaq_u32 (x.val[2], x.val[3], vld1q_u32 (in + 72));
        }
      uint32x4x4_t unused = vld4q_lane_u32 (in + 40, MAKE (a, b, c, d), 0);
    }
  vst1q_u32_x2 (out, vld1q_u32_x2 (in));
}

/* { dg-final { scan-dump snug_tuples {choose registers: } } } */
