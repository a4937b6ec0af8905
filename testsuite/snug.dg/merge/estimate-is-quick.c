/* GCC gives vfrsqrt7 the type of a square root, but it is no slower than a multiply.  Timed as a
   square root, the chain below would take over 40 cycles a step.  */
/* { dg-options "-fplugin-arg-snug-core=spacemit-x60 -fdump-rtl-all" } */
/* { dg-final { scan-dump snug_merge {order changed: [12]\d to [12]\d modelled cycles} } } */

#include <riscv_vector.h>

float out[256], in[256];

void estimates (size_t vl)
{
  __riscv_vse32 (out, __riscv_vfrsqrt7 (__riscv_vle32_v_f32m1 (in, vl), vl), vl);
  __riscv_vse32 (out + vl, __riscv_vfrsqrt7 (__riscv_vle32_v_f32m1 (in + vl, vl), vl), vl);
}
