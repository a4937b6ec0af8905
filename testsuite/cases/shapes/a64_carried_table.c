/* flags: -march=armv8.2-a */
/* A lookup table is carried round a loop, and updated on some trips. */
#include <arm_neon.h>
#include <stddef.h>

#include "shapes.h"

void f(uint8_t *data, const uint8_t *table, const int *skip, size_t n)
{
  uint8x16x2_t t = vld1q_u8_x2(table);
  for (size_t i = 0; i < n; i++) {
    uint8x16_t x = vld1q_u8(data + 16 * i), lo, hi;
    ARMS(skip[i], lo = t.val[0]; hi = t.val[1], lo = t.val[0] + x; hi = t.val[1] ^ x);
    t = (uint8x16x2_t){{lo, hi}};
    vst1q_u8(data + 16 * i, vqtbl2q_u8(t, x));
  }
}
