/* A select can overwrite any of its three inputs, as bsl, bit or bif.  Each mask here is needed
   again, so the selects must take another.  */
/* { dg-options "-fplugin-arg-snug-only=tuples -fplugin-arg-snug-tuple-fusion=off -fplugin-arg-snug-stress=1 -fdump-rtl-snug_tuples" } */
#include <arm_neon.h>

void
overwrites_old (uint8_t *out, const uint8_t *in, uint8x16_t k)
{
  uint8x16x3_t t = vld3q_u8 (in);
  uint8x16_t m = vcgtq_u8 (t.val[0], k);
  uint8x16_t a = vbslq_u8 (m, k, t.val[1]), b = vbslq_u8 (m, k, t.val[2]);
  vst4q_u8 (out, (uint8x16x4_t) { { t.val[0], a, b, m } });
  vst1q_u8 (out + 64, k);
}

void
overwrites_new (uint8_t *out, const uint8_t *in, uint8x16_t k)
{
  uint8x16x3_t t = vld3q_u8 (in);
  uint8x16_t m = vcgtq_u8 (t.val[0], k);
  uint8x16_t a = vbslq_u8 (m, t.val[1], k), b = vbslq_u8 (m, t.val[2], k);
  vst4q_u8 (out, (uint8x16x4_t) { { t.val[0], a, b, m } });
  vst1q_u8 (out + 64, k);
}

/* { dg-final { scan-assembler-times {\tbit\t} 2 } } */
/* { dg-final { scan-assembler-times {\tbif\t} 2 } } */
/* { dg-final { scan-assembler-not moves } } */
/* { dg-final { scan-dump-times snug_tuples {choose registers: 0 moves} 2 } } */
