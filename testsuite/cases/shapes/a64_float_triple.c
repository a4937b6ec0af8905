/* flags: -march=armv8.2-a */
/* One member of a struct of three floats may change. */
#include <arm_neon.h>
#include <stddef.h>

#include "shapes.h"

struct point { float x, y, z; };

struct point f(struct point p, float k, int plain)
{
  struct point q;
  ARMS(plain, q = p, q.x = p.x; q.y = p.y + k; q.z = p.z);
  return q;
}
