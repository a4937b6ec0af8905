/* flags: -march=armv8.2-a */
/* A struct of floats is carried round a loop, and changes on some trips. */
#include <arm_neon.h>
#include <stddef.h>

#include "shapes.h"

struct point { float x, y, z; };

struct point f(struct point p, const float *step, const int *skip, size_t n)
{
  for (size_t i = 0; i < n; i++) {
    struct point q;
    ARMS(skip[i], q = p, q.x = p.x + step[i] * p.y; q.y = p.y + step[i] * p.z; q.z = p.z * step[i]);
    p = q;
  }
  return p;
}
