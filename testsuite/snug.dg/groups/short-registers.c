/* The checker has no cells for registers of 32 bits, so these stay with GCC.  */
/* { dg-options "-march=rv64gc_zve32f -mrvv-vector-bits=zvl -fplugin-arg-snug-stress=1" } */
#include <riscv_vector.h>

void
halves (float *total, const float *x, long n)
{
  size_t vl = __riscv_vsetvlmax_e32m2 ();
  vfloat32m4_t g = __riscv_vle32_v_f32m4 (total, 2 * vl);
  for (; n--; x += vl)
    {
      vfloat32m2_t v = __riscv_vle32_v_f32m2 (x, vl);
      g = __riscv_vset (g, 0, __riscv_vfadd (__riscv_vget_f32m2 (g, 0), v, vl));
      g = __riscv_vset (g, 1, __riscv_vfmacc (__riscv_vget_f32m2 (g, 1), v, v, vl));
    }
  __riscv_vse32 (total, g, 2 * vl);
}

/* { dg-final { same-as-stock } } */
