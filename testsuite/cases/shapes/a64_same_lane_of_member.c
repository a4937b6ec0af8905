/* flags: -march=armv8.2-a */
/* Both arms extract the same lane of a member of a tuple, and one adds 1 to it. */
#include <arm_neon.h>

#include "shapes.h"

void f(int32_t *dst, const int32_t *src, int plain)
{
  int32x4x4_t t = vld4q_s32(src);
  int32_t x;
  ARMS(plain, x = vgetq_lane_s32(t.val[1], 2), x = vgetq_lane_s32(t.val[1], 2) + 1);
  *dst = x;
}
