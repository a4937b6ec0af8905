/* Every access goes through P.  After the comparison GCC writes "table" for P.  */
/* { dg-do run { target riscv*-*-* } } */
/* { dg-options "-march=rv64gcv" } */
#include <riscv_vector.h>

int table[64];

__attribute__ ((noipa)) void
step (int *restrict p, long k, int x, size_t vl)
{
  int *from = p + k;
  from[32] = x;
  if (p == table)
    {
      vint32m1_t a = __riscv_vle32_v_i32m1 (p + 16, vl);
      __riscv_vse32_v_i32m1 (p, __riscv_vmul_vx_i32m1 (a, x, vl), vl);
      vint32m1_t b = __riscv_vle32_v_i32m1 (from, vl);
      __riscv_vse32_v_i32m1 (p + 8, __riscv_vmul_vx_i32m1 (b, x, vl), vl);
    }
}

int
main (void)
{
  table[16] = 1;
  step (table, 0, 3, 4);
  return table[8] != 9;
}

/* { dg-final { differs-from-stock } } */
