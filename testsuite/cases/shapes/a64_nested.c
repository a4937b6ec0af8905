/* flags: -march=armv8.2-a */
/* A second if inside the computing arm. */
#include <arm_neon.h>
#include <stddef.h>

#include "shapes.h"

void f(float *dst, const float *src, float32x4_t k, int plain, int twice)
{
  float32x4x2_t t = vld2q_f32(src);
  float32x4_t a, b;
  ARMS(plain, a = t.val[0]; b = t.val[1],
       a = t.val[0] * k; if (twice) b = vsqrtq_f32(t.val[1]); else b = t.val[1]);
  vst2q_f32(dst, ((float32x4x2_t){{a, b}}));
}
