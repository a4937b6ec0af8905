/* vsm3me may not write to its first source, but its pattern has no early
   clobber.  The copy into the group must stay.  */
/* { dg-do run { target riscv*-*-* } } */
/* { dg-options "-march=rv64gcv_zvksh -fdump-rtl-snug_invariants" } */
#include <riscv_vector.h>
__attribute__ ((noipa)) void
expand (uint32_t *out, const uint32_t *in, long n)
{
  size_t vl = __riscv_vsetvlmax_e32m2 ();
  for (; n--; in += 2 * vl, out += 2 * vl)
    {
      vuint32m4_t block = __riscv_vle32_v_u32m4 (in, 2 * vl);
      vuint32m2_t next = __riscv_vsm3me (__riscv_vget_u32m2 (block, 1), __riscv_vget_u32m2 (block, 0), vl);
      __riscv_vse32 (out, __riscv_vset (block, 1, next), 2 * vl);
    }
}
uint32_t in[4096], out[4096];
int
main (void)
{
  expand (out, in, 4);
  return out[0] != 0;
}

/* { dg-final { scan-dump snug_invariants {left expand alone: IRA could give an instruction registers that the ISA reserves} } } */
