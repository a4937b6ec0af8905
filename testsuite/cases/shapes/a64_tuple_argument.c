/* flags: -march=armv8.2-a */
/* A tuple arrives and leaves in registers. */
#include <arm_neon.h>
#include <stddef.h>

#include "shapes.h"

float32x4x3_t f(float32x4x3_t p, float32x4_t k, int plain)
{
  float32x4x3_t q;
  ARMS(plain, q = p, q.val[0] = p.val[0] * k; q.val[1] = p.val[1] + k; q.val[2] = p.val[2] - k);
  return q;
}
