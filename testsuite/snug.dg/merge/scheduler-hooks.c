/* Both scheduling passes see the merge reads, and sched2 the false ones too.  */
/* { dg-options "-fdump-rtl-sched1 -fdump-rtl-sched2" } */
/* { dg-final { scan-dump sched1 {snug: insn \d+ merges into the result} } } */
/* { dg-final { scan-dump sched2 {snug: insn \d+ merges into the result} } } */
/* { dg-final { scan-dump sched2 {snug: insn \d+ reads the old destination} } } */

#include <riscv_vector.h>

void merges (int *a, int *b, size_t vl)
{
  vint32m1_t x = __riscv_vle32_v_i32m1 (a, vl), y = __riscv_vle32_v_i32m1 (b, vl);
  __riscv_vse32 (a, __riscv_vadd_tu (x, y, y, vl / 2), vl);
  __riscv_vse32 (b, __riscv_vmul (__riscv_vle32_v_i32m1 (a + 1, vl), 3, vl), vl);
}
