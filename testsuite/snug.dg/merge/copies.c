/* GCC copies each field out of its tuple for the multiply-adds, and back.  */
/* { dg-final { before-gcc 15 {improves-to moves 0} } } */
/* { dg-final { same-with-debug-info } } */

#include <riscv_vector.h>

void complex_axpy (float *y, const float *x, float re, float im, size_t n)
{
  for (size_t vl; n > 0; n -= vl, x += 2 * vl, y += 2 * vl)
    {
      vl = __riscv_vsetvl_e32m4 (n);
      vfloat32m4x2_t in = __riscv_vlseg2e32_v_f32m4x2 (x, vl);
      vfloat32m4x2_t out = __riscv_vlseg2e32_v_f32m4x2 (y, vl);
      vfloat32m4_t a = __riscv_vget_f32m4 (in, 0), b = __riscv_vget_f32m4 (in, 1);
      vfloat32m4_t c = __riscv_vget_f32m4 (out, 0), d = __riscv_vget_f32m4 (out, 1);
      c = __riscv_vfnmsac (__riscv_vfmacc (c, re, a, vl), im, b, vl);
      d = __riscv_vfmacc (__riscv_vfmacc (d, re, b, vl), im, a, vl);
      __riscv_vsseg2e32 (y, __riscv_vset (__riscv_vset (out, 0, c), 1, d), vl);
    }
}
