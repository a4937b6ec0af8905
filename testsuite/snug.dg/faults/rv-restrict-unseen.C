/* The front end folds the comparison of the pointers in the abstract
   constructor, and GCC compiles a clone.  The second load must stay below the
   first store.  */
/* { dg-do run { target riscv*-*-* } } */
/* { dg-options "-march=rv64gcv" } */
#include <riscv_vector.h>
struct Step
{
  __attribute__ ((noipa)) Step (int *__restrict dst, int *src, size_t shift, size_t vl);
};
Step::Step (int *__restrict dst, int *src, size_t shift, size_t vl)
{
  int *in = src + shift == dst ? dst : src + shift;
  int x = 3 << shift;
  vint32m1_t a = __riscv_vle32_v_i32m1 (in, vl);
  __riscv_vse32_v_i32m1 (dst + 4, __riscv_vmul_vx_i32m1 (a, x, vl), vl);
  vint32m1_t b = __riscv_vle32_v_i32m1 (in + 4, vl);
  __riscv_vse32_v_i32m1 (dst + 8, __riscv_vmul_vx_i32m1 (b, x, vl), vl);
}
int
main ()
{
  int data[12] = { 1 };
  Step s (data, data, 0, 4);
  return data[8] != 9;
}

/* { dg-final { differs-from-stock } } */
