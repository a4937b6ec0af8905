/* flags: -march=rv64gcv */
/* The halves of an LMUL 2 group stand in for the fields of a tuple. */
#include <riscv_vector.h>
#include <stddef.h>

#include "shapes.h"

void f(int32_t *dst, const int32_t *src, int plain)
{
  size_t half = __riscv_vsetvlmax_e32m1();
  vint32m2_t v = __riscv_vle32_v_i32m2(src, 2 * half);
  vint32m1_t high;
  ARMS(plain, high = __riscv_vget_i32m1(v, 1), high = __riscv_vneg(__riscv_vget_i32m1(v, 1), half));
  __riscv_vse32(dst, __riscv_vset(v, 1, high), 2 * half);
}
