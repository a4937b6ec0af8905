/* flags: -march=armv8.2-a */
/* Both arms take the same member of a tuple, and one adds 1 to it. */
#include <arm_neon.h>
#include <stddef.h>

#include "shapes.h"

void f(int32_t *dst, const int32_t *src, int plain)
{
  int32x4x4_t t = vld4q_s32(src);
  int32x4_t x;
  ARMS(plain, x = t.val[2], x = vaddq_s32(t.val[2], vdupq_n_s32(1)));
  vst1q_s32(dst, x);
}
