/* What the allocator cannot do stays exactly as GCC has it, and the dump says why.  */
/* { dg-options "-fplugin-arg-snug-only=tuples -fdump-rtl-all" } */
#include <arm_neon.h>

void opaque (void);

void
across_call (float *out, const float *in)
{
  float32x4x2_t t = vld2q_f32 (in);
  opaque ();
  vst2q_f32 (out, (float32x4x2_t) { { t.val[1], t.val[0] } });
}

void
no_moves (float *out, const float *in)
{
  vst3q_f32 (out, vld3q_f32 (in));
}

/* { dg-final { scan-dump snug_tuples {declined: no registers were found} } } */
/* { dg-final { scan-dump snug_tuples {declined: GCC needs no move} } } */
/* { dg-final { same-as-stock } } */
