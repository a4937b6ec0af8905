/* -fopt-info-missed says why a group stays with GCC, and where.  */
/* { dg-options "-fdump-rtl-snug_tuples-missed" } */
#include <riscv_vector.h>

void opaque (void);

void
across_call (int32_t *p, size_t vl)
{
  vint32m2_t g = __riscv_vle32_v_i32m2 (p, vl);
  opaque ();
  __riscv_vse32 (p, __riscv_vset (g, 1, __riscv_vget_i32m1 (g, 0)), vl);
}

/* { dg-final { scan-dump snug_tuples {declined.c:11:\d+: missed: [^\n]*live across a call} } } */
/* { dg-final { same-as-stock } } */
