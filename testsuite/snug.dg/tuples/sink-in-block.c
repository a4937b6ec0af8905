/* Each group moves to its first user, with permuted and repeated members too.  */
/* { dg-options "-march=armv9-a+sme2 -fplugin-arg-snug-tuple-registers=off -fplugin-arg-snug-stress=1 -fdump-rtl-snug_tuples-slim -fdump-statistics" } */
#include <arm_sme.h>

void
twice (const float *p, const float *q, svfloat32_t w) __arm_streaming __arm_inout ("za")
{
  svfloat32x2_t a = svld1_f32_x2 (svptrue_c32 (), p), b = svld1_f32_x2 (svptrue_c32 (), q);
  svfloat32x2_t repeated = svcreate2 (svget2 (a, 0), svget2 (a, 0));
  svfloat32x2_t permuted = svcreate2 (svget2 (b, 1), svget2 (b, 0));
  svmla_single_za32_f32_vg1x2 (0, a, w);
  svmla_single_za32_f32_vg1x2 (1, permuted, w);
  svmla_single_za32_f32_vg1x2 (2, repeated, w);
  svmla_single_za32_f32_vg1x2 (3, permuted, w);
}

/* { dg-final { scan-dump snug_tuples {fusion: 4 attempts, 2 pairs, 2 fused} } } */
/* { dg-final { scan-dump-times snug_tuples {#\[16,16\]=r[^\n]*\n(?: +REG_[^\n]*\n| +\d+: NOTE[^\n]*\n)* +\d+: za:} 2 } } */
/* { dg-final { scan-dump statistics {"fusion attempts" "twice" 4} } } */
/* { dg-final { scan-dump statistics {"fused pairs" "twice" 2} } } */
