/* sched1 must not move the groups of the second block up into the first, which IRA allocates.  */
/* { dg-options "-fdump-rtl-snug_tuples" } */
#include <riscv_vector.h>
void f (int32_t *p, int32_t *q, int32_t *r, size_t vl, long n, int x, int y)
{
  for (long i = 0; i < n; i++, p += vl, q += vl)
    {
      vint32m8_t u = __riscv_vle32_v_i32m8 (p, vl), v = __riscv_vle32_v_i32m8 (q, vl);
      vbool4_t m = __riscv_vmslt (u, v, vl), m2 = __riscv_vmseq (u, 5, vl);
      u = __riscv_vdiv_mu (m, u, u, v, vl);
      u = __riscv_vdiv_mu (m2, u, u, v, vl);
      long k = __riscv_vfirst (__riscv_vmsgt (m, u, v, vl), vl);
      if (__builtin_expect (k >= 0, 1))
        {
          vint32m8_t a = __riscv_vmv_v_x_i32m8 (i, vl), b = __riscv_vmv_v_x_i32m8 (i + x, vl), c = __riscv_vmv_v_x_i32m8 (i + y, vl);
          a = __riscv_vset (a, 1, __riscv_vle32_v_i32m1 (r + k, vl));
          __riscv_vse32 (r, __riscv_vmacc (a, b, c, vl), vl);
        }
    }
}

/* { dg-final { scan-dump snug_tuples {choose registers for groups} } } */
/* { dg-final { no-worse-than-stock spills } } */
