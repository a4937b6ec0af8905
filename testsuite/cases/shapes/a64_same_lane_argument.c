/* flags: -march=armv8.2-a */
/* The same, with the vector in a register and an intrinsic. */
#include <arm_neon.h>
#include <stddef.h>

#include "shapes.h"

void f(int32_t *dst, int32x4_t v, int plain)
{
  int32_t x;
  ARMS(plain, x = vgetq_lane_s32(v, 2), x = vgetq_lane_s32(v, 2) + 1);
  *dst = x;
}
