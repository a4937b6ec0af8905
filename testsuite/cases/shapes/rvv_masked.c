/* flags: -march=rv64gcv */
/* A masked operation keeps the inactive elements of its field. */
#include <riscv_vector.h>
#include <stddef.h>

#include "shapes.h"

void f(float *dst, const float *src, size_t vl, int plain)
{
  vfloat32m2x3_t t = __riscv_vlseg3e32_v_f32m2x3(src, vl);
  vfloat32m2_t y = __riscv_vget_f32m2(t, 1), z;
  ARMS(plain, z = __riscv_vget_f32m2(t, 2),
       z = __riscv_vfadd_mu(__riscv_vmflt(y, 0.0f, vl), __riscv_vget_f32m2(t, 2), y, y, vl));
  __riscv_vsseg3e32(dst, __riscv_vset(t, 2, z), vl);
}
