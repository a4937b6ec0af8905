/* What the allocator cannot do stays exactly as GCC has it.  -fopt-info-missed says why, at the
   user's line and not at the intrinsic's.  */
/* { dg-options "-fplugin-arg-snug-only=tuples,tiles -fdump-rtl-snug_tuples-missed" } */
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
named_register (float *out, const float *in)
{
  float32x4x2_t t = vld2q_f32 (in);
  register float32x4_t fixed asm ("v5") = t.val[0];
  asm ("" : "+w" (fixed) : "w" (t.val[1]));
  vst2q_f32 (out, (float32x4x2_t) { { t.val[1], fixed } });
}

#define EACH(F) F (0), F (1), F (2), F (3), F (4), F (5), F (6), F (7), F (8)
#define LOAD(i) t##i = vld4q_f32 (data + 16 * i)
#define STORE(i) vst2q_f32 (data + 16 * i, (float32x4x2_t) { { t##i.val[3], t##i.val[0] } }), \
  vst2q_f32 (data + 16 * i + 8, (float32x4x2_t) { { t##i.val[2], t##i.val[1] } })

void
too_many (float *data)
{
  float32x4x4_t EACH (LOAD);
  asm volatile ("" ::: "memory");
  EACH (STORE);
}

void
no_moves (float *out, const float *in)
{
  vst3q_f32 (out, vld3q_f32 (in));
}

/* { dg-final { scan-dump snug_tuples {declined.c:12:\d+: missed: [^\n]*live across a call} } } */
/* { dg-final { scan-dump snug_tuples {declined.c:21:\d+: missed: [^\n]*an asm need reloading} } } */
/* { dg-final { scan-dump snug_tuples {declined.c:3[35]:\d+: missed: [^\n]*more vectors are live} } } */
/* { dg-final { scan-dump snug_tuples {declined: GCC needs no move} } } */
/* { dg-final { same-as-stock } } */
