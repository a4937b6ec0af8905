/* flags: -march=armv8.2-a */
/* The same, for the first lane of a float vector. */
#include <arm_neon.h>
#include <stddef.h>

#include "shapes.h"

void f(float *dst, float32x4_t v, int plain)
{
  float x;
  ARMS(plain, x = v[0], x = v[0] + 1);
  *dst = x;
}
