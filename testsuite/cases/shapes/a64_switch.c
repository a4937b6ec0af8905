/* flags: -march=armv8.2-a */
/* A switch with one case that only copies. */
#include <arm_neon.h>
#include <stddef.h>

#include "shapes.h"

void f(int16_t *dst, const int16_t *src, int16x8_t k, int mode)
{
  int16x8x3_t t = vld3q_s16(src);
  int16x8_t a, b, c;
  ARMS(mode == 0, a = t.val[0]; b = t.val[1]; c = t.val[2], switch (mode) {
    case 1: a = t.val[0] + k; b = t.val[1] + k; c = t.val[2]; break;
    case 2: a = t.val[0]; b = t.val[1] * k; c = t.val[2] - k; break;
    default: a = -t.val[0]; b = t.val[1]; c = t.val[2] ^ k;
  });
  vst3q_s16(dst, ((int16x8x3_t){{a, b, c}}));
}
