/* The restrict pointer is a member, and an inlined function compares it.  */
/* { dg-do run { target riscv*-*-* } } */
/* { dg-options "-march=rv64gcv" } */
#include <riscv_vector.h>
struct job { int *restrict dst; const int *src; };
static inline const int *pick (int *dst, const int *src) { return src == dst ? dst : src; }
__attribute__ ((noipa)) void
step (struct job *restrict j, int x, size_t vl)
{
  int *dst = j->dst;
  const int *in = pick (dst, j->src);
  vint32m1_t a = __riscv_vle32_v_i32m1 (in, vl);
  __riscv_vse32_v_i32m1 (dst + 4, __riscv_vmul_vx_i32m1 (a, x, vl), vl);
  vint32m1_t b = __riscv_vle32_v_i32m1 (in + 4, vl);
  __riscv_vse32_v_i32m1 (dst + 8, __riscv_vmul_vx_i32m1 (b, x, vl), vl);
}

int main (void) { int data[12] = { 1 }; struct job j = { data, data }; step (&j, 3, 4); return data[8] != 9; }

/* { dg-final { differs-from-stock } } */
