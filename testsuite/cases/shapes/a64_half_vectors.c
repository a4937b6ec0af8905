/* flags: -march=armv8.2-a */
/* A tuple of 64-bit vectors, of which two change. */
#include <arm_neon.h>
#include <stddef.h>

#include "shapes.h"

void f(uint8_t *dst, const uint8_t *src, const int *skip, size_t n)
{
  for (size_t i = 0; i < n; i++) {
    uint8x8x3_t p = vld3_u8(src + 24 * i), q;
    ARMS(skip[i], q = p,
         q.val[0] = vmvn_u8(p.val[0]); q.val[1] = p.val[1]; q.val[2] = vshr_n_u8(p.val[2], 1));
    vst3_u8(dst + 24 * i, q);
  }
}
