/* A group that must be copied is copied by one move, although it is followed in parts.  */
/* { dg-options "-fplugin-arg-snug-stress=1 -fdump-rtl-snug_tuples" } */
#include <riscv_vector.h>

void
keep_old (int32_t *out, const int32_t *in, size_t vl, long n)
{
  vint32m4_t g = __riscv_vle32_v_i32m4 (in, vl), old = g;
  for (; n--; out += vl)
    if (out[0])
      g = __riscv_vset (g, 1, __riscv_vle32_v_i32m1 (out, vl));
  __riscv_vse32 (out, __riscv_vsub (g, old, vl), vl);
}

/* { dg-final { scan-dump snug_tuples {choose registers for groups} } } */
/* { dg-final { scan-assembler-times {vmv4r} 1 } } */
/* { dg-final { scan-assembler-not {vmv1r} } } */
