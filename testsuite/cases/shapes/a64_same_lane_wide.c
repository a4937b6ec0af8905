/* flags: -march=armv8.2-a */
/* The same, for a vector that is wider than a register. */
#include <arm_neon.h>
#include <stddef.h>

#include "shapes.h"

typedef int32_t wide __attribute__((vector_size(32)));

void f(int32_t *dst, const wide *src, int plain)
{
  wide v = *src;
  int32_t x;
  ARMS(plain, x = v[5], x = v[5] + 1);
  *dst = x;
}
