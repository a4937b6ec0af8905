/* flags: -march=armv8.2-a */
/* The same, for a lane that is chosen at run time. */
#include <arm_neon.h>
#include <stddef.h>

#include "shapes.h"

void f(int32_t *dst, int32x4_t v, int lane, int plain)
{
  int32_t x;
  ARMS(plain, x = v[lane], x = v[lane] + 1);
  *dst = x;
}
