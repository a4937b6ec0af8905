/* The restrict pointer is a member, and GCC puts an equal address in its place.  */
/* { dg-do run { target riscv*-*-* } } */
/* { dg-options "-march=rv64gcv" } */
#include <riscv_vector.h>
int table[64];
struct job { int *restrict p; };
static inline int is_table (int *p) { return p == table; }
__attribute__ ((noipa)) void
step (struct job *restrict j, long k, int x, size_t vl)
{
  int *p = j->p, *from = p + k;
  from[32] = x;
  if (is_table (p))
    {
      vint32m1_t a = __riscv_vle32_v_i32m1 (p + 16, vl);
      __riscv_vse32_v_i32m1 (p, __riscv_vmul_vx_i32m1 (a, x, vl), vl);
      vint32m1_t b = __riscv_vle32_v_i32m1 (from, vl);
      __riscv_vse32_v_i32m1 (p + 8, __riscv_vmul_vx_i32m1 (b, x, vl), vl);
    }
}
int main (void) { table[16] = 1; struct job j = { table }; step (&j, 0, 3, 4); return table[8] != 9; }

/* { dg-final { differs-from-stock } } */
