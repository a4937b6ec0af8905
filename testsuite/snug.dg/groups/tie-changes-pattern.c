/* Once the mask and the merge value share v0, the comparison matches a pattern without a tied operand.  */
#include <riscv_vector.h>
void f (int8_t *p, int8_t *q, uint8_t *o, size_t n, int c)
{
  vint8m1_t a = __riscv_vle8_v_i8m1 (p, n);
  vint8m2_t g = __riscv_vle8_v_i8m2 (q, n);
  vbool8_t m = __riscv_vlm_v_b8 (o, n);
  vbool8_t k = __riscv_vreinterpret_v_u8m1_b8 (__riscv_vreinterpret_v_b8_u8m1 (m));
  for (int i = 0; i < c; i++)
    {
      __riscv_vsm_v_b8 (o + i * 64, __riscv_vmseq_vx_i8m1_b8_mu (m, k, a, i, n), n);
      m = __riscv_vlm_v_b8 (o + i, n);
      k = __riscv_vreinterpret_v_u8m1_b8 (__riscv_vreinterpret_v_b8_u8m1 (m));
    }
  g = __riscv_vset_v_i8m1_i8m2 (g, 0, a);
  __riscv_vse8_v_i8m2 (q, g, n);
}

/* { dg-final { scan-assembler {vmseq\.vx\tv0,v\d+,\w+,v0\.t} } } */
