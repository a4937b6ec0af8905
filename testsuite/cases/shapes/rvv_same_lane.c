/* flags: -march=rv64gcv */
/* Both arms take the same field, and one adds 1 to it. */
#include <riscv_vector.h>
#include <stddef.h>

#include "shapes.h"

void f(int32_t *dst, const int32_t *src, size_t vl, int plain)
{
  vint32m1x4_t t = __riscv_vlseg4e32_v_i32m1x4(src, vl);
  vint32m1_t x;
  ARMS(plain, x = __riscv_vget_i32m1(t, 2), x = __riscv_vadd(__riscv_vget_i32m1(t, 2), 1, vl));
  __riscv_vse32(dst, x, vl);
}
