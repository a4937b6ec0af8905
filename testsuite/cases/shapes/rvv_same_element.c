/* flags: -march=rv64gcv */
/* Both arms extract the same element of a vector, and one adds 1 to it. */
#include <riscv_vector.h>
#include <stddef.h>

#include "shapes.h"

typedef int32_t quad __attribute__((vector_size(16)));

void f(int32_t *dst, const quad *src, int plain)
{
  quad v = *src * *src;
  int32_t x;
  ARMS(plain, x = v[1], x = v[1] + 1);
  *dst = x;
}
