/* Reading an element keeps stock's early_ra away from the tuple.  After the
   members step early_ra takes it and miscompiles it.  It also puts an integer
   in a vector register, which the guard has to follow.  */
/* { dg-do run { target aarch64*-*-* } } */
/* { dg-options "-fdump-rtl-snug_arms -fdump-rtl-snug_tuples" } */
#include <arm_neon.h>

static __attribute__ ((noinline)) void
trash (void)
{
  asm volatile ("movi v28.16b, 2\n\tmovi v31.16b, 2" ::: "v28", "v31");
}

__attribute__ ((noipa)) void
step (int *out, const int *in, int c, int *sums)
{
#ifndef NO_INTEGER
  int32x4_t v = vld1q_s32 (sums);
  vst1q_s32 (sums, vqdmulhq_n_s32 (v, vaddvq_s32 (v)));
#endif
  int32x4x4_t a = vld4q_s32 (in);
#ifndef NO_ELEMENT
  out[16] = a.val[1][2];
#endif
  trash ();
  if (c)
    a.val[1] *= a.val[2];
  trash ();
  vst4q_s32 (out, (int32x4x4_t) {{ a.val[3], a.val[1], a.val[2], a.val[0] }});
}

int
main (void)
{
  int in[16], out[17], sums[4] = { 0 };
  for (int i = 0; i < 16; i++)
    in[i] = i + 2;
  step (out, in, 1, sums);
  return out[0] != in[3] || out[1] != in[1] * in[2] || out[2] != in[2]
         || out[3] != in[0];
}

/* { dg-final { scan-dump snug_arms {elements are read from a tuple} } } */
/* { dg-final { scan-dump snug_tuples {the early allocator fails its check: insn \d+: operand} } } */
/* { dg-final { differs-from-stock } } */
