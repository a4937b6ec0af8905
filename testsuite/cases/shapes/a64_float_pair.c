/* flags: -march=armv8.2-a */
/* A struct of two floats is returned as it came, or scaled. */
#include <arm_neon.h>
#include <stddef.h>

#include "shapes.h"

struct pair { float x, y; };

struct pair f(struct pair p, float k, int plain)
{
  struct pair q;
  ARMS(plain, q = p, q.x = p.x * k; q.y = p.y * k);
  return q;
}
