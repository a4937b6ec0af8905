/* v1 to v7 and v24 to v31 would have to be saved in this function.  */
/* { dg-options "-fplugin-arg-snug-stress=1" } */
/* { dg-final { scan-assembler-not {\mv([1-7]|2[4-9]|3[01])\M} } } */
/* { dg-final { differs-from-stock } } */

#include <riscv_vector.h>

#define STRIP(out, in) \
  __riscv_vse32 (out, __riscv_vmul (__riscv_vle32_v_i32m1 (in, vl), k, vl), vl)

__attribute__ ((riscv_vector_cc)) void strips (int *a, int *b, int k, size_t vl)
{
  STRIP (a, b);
  STRIP (a + vl, b + vl);
  STRIP (a + 2 * vl, b + 2 * vl);
}
