/* GCC 14 deletes the load, so what the read of vl gets depends on the schedule.  */
/* { dg-do compile } */
/* { dg-options "-fplugin-arg-snug-stress=1 -fdump-rtl-snug_hidden_effects" } */
#include <riscv_vector.h>

size_t
readable (const unsigned *p, unsigned *out, size_t n)
{
  size_t got;
  vuint32m2_t unused = __riscv_vle32ff_v_u32m2 (p, &got, n);
  __riscv_vse32 (out, __riscv_vid_v_u32m2 (8), 8);
  return got;
}

/* { dg-final { before-gcc 15 {same-as-stock} } } */
/* { dg-final { before-gcc 15 {scan-dump snug_hidden_effects {the vl of a load that GCC deletes}} } } */
