/* XTheadVector has no plain copies, so its groups stay with GCC.  */
/* { dg-options "-march=rv64gc_xtheadvector -fplugin-arg-snug-stress=1" } */
#include <riscv_vector.h>
void f (int32_t *p, int32_t *q, size_t vl)
{
  vint32m2_t g = __riscv_vle32_v_i32m2 (p, vl);
  g = __riscv_vset (g, 1, __riscv_vle32_v_i32m1 (q, vl));
  vint32m2_t h = __riscv_vadd_tu (g, g, 3, vl);
  h = __riscv_vmul (h, h, vl);
  __riscv_vse32 (p, __riscv_vsub (g, h, vl), vl);
}

/* { dg-final { same-as-stock } } */
