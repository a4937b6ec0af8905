/* flags: -march=armv8.2-a */
/* One member of a struct of two floats may change. */
#include <arm_neon.h>

#include "shapes.h"

struct pair { float x, y; };

struct pair f(struct pair p, int plain)
{
  struct pair q;
  ARMS(plain, q = p, q.x = p.x + 1; q.y = p.y);
  return q;
}
