/* flags: -march=armv8.2-a */
/* Both arms extract the same lane, and one adds 1 to it. */
#include <arm_neon.h>
#include <stddef.h>

#include "shapes.h"

void f(int32_t *dst, const int32x4_t *src, int plain)
{
  int32x4_t v = *src;
  int32_t x;
  ARMS(plain, x = v[1], x = v[1] + 1);
  *dst = x;
}
