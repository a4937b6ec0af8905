/* flags: -march=armv8.2-a */
/* Two independent choices in a row. */
#include <arm_neon.h>
#include <stddef.h>

#include "shapes.h"

void f(uint32_t *dst, const uint32_t *src, uint32x4_t k, const int *skip, size_t n)
{
  for (size_t i = 0; i < n; i++) {
    uint32x4x4_t t = vld4q_u32(src + 16 * i);
    uint32x4_t a, b, c, d;
    ARMS(skip[i] & 1, a = t.val[0]; b = t.val[1], a = t.val[0] * k; b = vmlaq_u32(t.val[1], a, k));
    ARMS(skip[i] & 2, c = t.val[2]; d = t.val[3], c = t.val[2] + a; d = t.val[3] - b);
    vst4q_u32(dst + 16 * i, ((uint32x4x4_t){{a, b, c, d}}));
  }
}
