/* The asm keeps a value in v4, which GCC does not know.  */
/* { dg-options "-fplugin-arg-snug-stress=1" } */
/* { dg-final { same-as-stock } } */

#include <riscv_vector.h>

void strips (int *a, int *b, size_t vl)
{
  __asm__ volatile ("vl1re32.v v4,(%0)" : : "r" (a) : "memory");
  __riscv_vse32 (a, __riscv_vmul (__riscv_vle32_v_i32m1 (b, vl), 3, vl), vl);
  __asm__ volatile ("vs1r.v v4,(%0)" : : "r" (b) : "memory");
}
