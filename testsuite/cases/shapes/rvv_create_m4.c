/* flags: -march=rv64gcv */
/* A pair of LMUL 4 fields is created after the join. */
#include <riscv_vector.h>
#include <stddef.h>

#include "shapes.h"

void f(int16_t *dst, const int16_t *src, size_t vl, int plain)
{
  vint16m4x2_t t = __riscv_vlseg2e16_v_i16m4x2(src, vl);
  vint16m4_t a, b;
  ARMS(plain, a = __riscv_vget_i16m4(t, 0); b = __riscv_vget_i16m4(t, 1),
       a = __riscv_vsra(__riscv_vget_i16m4(t, 0), 2, vl);
       b = __riscv_vmacc(__riscv_vget_i16m4(t, 1), 3, a, vl));
  __riscv_vsseg2e16(dst, __riscv_vcreate_v_i16m4x2(a, b), vl);
}
