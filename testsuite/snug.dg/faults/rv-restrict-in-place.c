/* In place, every access goes through DST.  phiopt folds the choice to SRC.  */
/* { dg-do run { target riscv*-*-* } } */
/* { dg-options "-march=rv64gcv" } */
#include <riscv_vector.h>

__attribute__ ((noipa)) void
step (int *restrict dst, const int *src, int x, size_t vl)
{
  const int *in = src == dst ? dst : src;
  vint32m1_t a = __riscv_vle32_v_i32m1 (in, vl);
  __riscv_vse32_v_i32m1 (dst + 4, __riscv_vmul_vx_i32m1 (a, x, vl), vl);
  vint32m1_t b = __riscv_vle32_v_i32m1 (in + 4, vl);
  __riscv_vse32_v_i32m1 (dst + 8, __riscv_vmul_vx_i32m1 (b, x, vl), vl);
}

int
main (void)
{
  int data[12] = { 1 };
  step (data, data, 3, 4);
  return data[8] != 9;
}

/* { dg-final { differs-from-stock } } */
