/* flags: -march=rv64gcv */
/* A tuple of accumulators skips some trips. */
#include <riscv_vector.h>
#include <stddef.h>

#include "shapes.h"

void f(float *sums, const float *src, const int *skip, size_t vl, size_t n)
{
  vfloat32m1x2_t acc = __riscv_vlseg2e32_v_f32m1x2(sums, vl);
  for (size_t i = 0; i < n; i++) {
    vfloat32m1_t x = __riscv_vle32_v_f32m1(src + i * vl, vl), s, q;
    ARMS(skip[i], s = __riscv_vget_f32m1(acc, 0); q = __riscv_vget_f32m1(acc, 1),
         s = __riscv_vfadd(__riscv_vget_f32m1(acc, 0), x, vl);
         q = __riscv_vfmacc(__riscv_vget_f32m1(acc, 1), x, x, vl));
    acc = __riscv_vcreate_v_f32m1x2(s, q);
  }
  __riscv_vsseg2e32(sums, acc, vl);
}
