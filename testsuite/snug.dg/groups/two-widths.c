/* An instruction may not read one register with two element widths, so a copy of equal values stays.  */
/* { dg-do run } */
/* { dg-options "-fplugin-arg-snug-stress=1 -fdump-rtl-snug_tuples" } */
#include <riscv_vector.h>

__attribute__ ((noipa)) void
widen (uint16_t *out, const uint8_t *a, const uint8_t *b)
{
  vuint8m1_t x = __riscv_vle8_v_u8m1 (a, 16), y = __riscv_vle8_v_u8m1 (b, 16);
  vuint16m2_t g = __riscv_vreinterpret_u16m2 (__riscv_vcreate_v_u8m1_u8m2 (x, y));
  __riscv_vse16 (out, __riscv_vwaddu_wv (g, y, 8), 8);
}

__attribute__ ((noipa)) void
gather (uint32_t *out, const uint32_t *a, const uint16_t *b)
{
  vuint16m1_t index = __riscv_vle16_v_u16m1 (b, 4);
  vuint32m2_t g = __riscv_vcreate_v_u32m1_u32m2 (__riscv_vle32_v_u32m1 (a, 4), __riscv_vreinterpret_u32m1 (index));
  __riscv_vse32 (out, __riscv_vrgatherei16 (g, index, 4), 4);
}

__attribute__ ((noipa)) void
mask_itself (uint8_t *p)
{
  vbool4_t m = __riscv_vlm_v_b4 (p, 8);
  vuint8m2_t g = __riscv_vcreate_v_u8m1_u8m2 (__riscv_vreinterpret_u8m1 (m), __riscv_vle8_v_u8m1 (p + 8, 8));
  __riscv_vse8 (p, __riscv_vadd (m, g, 1, 1), 1);
}

int
main (void)
{
  uint8_t bytes[16] = { 5, 1 }, more[16] = { 7 };
  uint16_t sums[8], order[4] = { 2, 0, 3, 1 };
  uint32_t table[4] = { 10, 11, 12, 13 }, found[4];
  widen (sums, bytes, more);
  gather (found, table, order);
  mask_itself (bytes);
  return sums[0] != 268 || found[0] != 12 || found[3] != 11 || bytes[0] != 6;
}

/* { dg-final { scan-dump snug_tuples {choose registers for groups} } } */
