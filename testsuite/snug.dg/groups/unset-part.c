/* Groups that are unset on one path must not take registers from an earlier loop, which IRA allocates.  */
/* { dg-options "-fdump-rtl-snug_tuples" } */
#include <riscv_vector.h>
void f (int32_t *p, int32_t *q, int32_t *r, size_t vl, long n, const char *fresh)
{
  for (long i = 0; i < n; i++, p += vl, q += vl)
    __riscv_vse32 (p, __riscv_vadd (__riscv_vle32_v_i32m8 (p, vl), __riscv_vle32_v_i32m8 (q, vl), vl), vl);
  vint32m8_t a, b, c;		/* fresh[0] is never 0.  */
  for (long i = 0; i < n; i++, r += vl)
    {
      if (fresh[i])
        a = __riscv_vle32_v_i32m8 (r, vl), b = __riscv_vle32_v_i32m8 (p, vl), c = __riscv_vle32_v_i32m8 (q, vl);
      a = __riscv_vset (a, 1, __riscv_vle32_v_i32m1 (r, vl));
      a = __riscv_vmacc (a, b, c, vl);
      __riscv_vse32 (r, a, vl);
    }
}

/* { dg-final { scan-dump snug_tuples {choose registers for groups} } } */
/* { dg-final { no-worse-than-stock spills } } */
