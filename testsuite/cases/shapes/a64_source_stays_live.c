/* flags: -march=armv8.2-a */
/* The loaded tuple is stored again after the join. */
#include <arm_neon.h>
#include <stddef.h>

#include "shapes.h"

void f(float *dst, float *old, const float *src, float32x4_t k, int plain)
{
  float32x4x2_t t = vld2q_f32(src);
  float32x4_t a;
  ARMS(plain, a = t.val[0], a = vfmaq_f32(t.val[0], t.val[1], k));
  vst2q_f32(dst, ((float32x4x2_t){{a, t.val[1]}}));
  vst2q_f32(old, t);
}
