/* IPA-SRA makes the restrict member a parameter of a clone, and PICK equates it
   with another pointer.  The second load must stay below the first store.  */
/* { dg-do run { target riscv*-*-* } } */
/* { dg-options "-march=rv64gcv" } */
#include <riscv_vector.h>
struct job { int *restrict dst; const int *src; };
static inline const int *pick (int *dst, const int *src) { return src == dst ? dst : src; }
__attribute__ ((noinline)) static void
step (const struct job *j, const int *restrict gain, size_t vl)
{
  int *dst = j->dst, x = *gain;
  const int *in = pick (dst, j->src);
  vint32m1_t a = __riscv_vle32_v_i32m1 (in, vl);
  __riscv_vse32_v_i32m1 (dst + 4, __riscv_vmul_vx_i32m1 (a, x, vl), vl);
  vint32m1_t b = __riscv_vle32_v_i32m1 (in + 4, vl);
  __riscv_vse32_v_i32m1 (dst + 8, __riscv_vmul_vx_i32m1 (b, x, vl), vl);
}
__attribute__ ((noipa)) void run (const struct job *j, const int *gain, size_t vl) { step (j, gain, vl); }
int main (void) { int data[12] = { 1 }, g = 3; struct job j = { data, data }; run (&j, &g, 4); return data[8] != 9; }

/* { dg-final { differs-from-stock } } */
