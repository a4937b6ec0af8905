/* flags: -march=rv64gcv */
/* Fields of half a register, in a strip-mined loop. */
#include <riscv_vector.h>
#include <stddef.h>

#include "shapes.h"

void f(uint8_t *dst, const uint8_t *src, const int *skip, size_t n)
{
  for (size_t vl; n; n -= vl, src += 3 * vl, dst += 3 * vl) {
    vl = __riscv_vsetvl_e8mf2(n);
    vuint8mf2x3_t t = __riscv_vlseg3e8_v_u8mf2x3(src, vl);
    vuint8mf2_t g;
    ARMS(*skip++, g = __riscv_vget_u8mf2(t, 1), g = __riscv_vnot(__riscv_vget_u8mf2(t, 1), vl));
    __riscv_vsseg3e8(dst, __riscv_vset(t, 1, g), vl);
  }
}
