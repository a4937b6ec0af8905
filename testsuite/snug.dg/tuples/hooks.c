/* The moves that cannot be avoided stay right before their user through sched1.  */
/* { dg-options "-fschedule-insns -fno-schedule-insns2 -fno-schedule-fusion -fplugin-arg-snug-tuple-fusion=hooks -fdump-rtl-snug_tuples_hooks" } */
#include <arm_neon.h>

void
both_orders (float *out, float *other, const float *in, float32x4_t k)
{
  float32x4x2_t t = vld2q_f32 (in);
  float32x4_t a = t.val[0] / k, b = t.val[1] / k;
  vst2q_f32 (out, (float32x4x2_t) { { a, b } });
  vst1q_f32 (other, vsqrtq_f32 (a) * b);
  vst4q_f32 (out + 8, (float32x4x4_t) { { k, k, b, b } });
}

/* { dg-final { scan-dump snug_tuples_hooks {hooks fused [1-9] pairs} } } */
/* { dg-final { scan-assembler {\tmov\tv[^\n]*\n\tst4} } } */
/* { dg-final { same-with-debug-info } } */
