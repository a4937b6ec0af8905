/* Vectors that live across a call before the loop do not stop the allocator.  */
/* { dg-do run } */
/* { dg-options "-fplugin-arg-snug-only=tuples -fdump-rtl-snug_tuples" } */
#include <arm_neon.h>

__attribute__ ((noipa)) void
opaque (void)
{
  asm volatile ("movi v8.4s, 0; movi v30.4s, 0; movi v31.4s, 0" ::: "v8", "v30", "v31");
}

__attribute__ ((noipa)) void
swap_channels (uint8_t *out, const uint8_t *in, uint8x16_t alpha, uint8x16_t bias, long n)
{
  opaque ();
  for (long i = 0; i < n; i++, in += 96, out += 128)
    {
      uint8x16x3_t a = vld3q_u8 (in), b = vld3q_u8 (in + 48);
      vst4q_u8 (out, (uint8x16x4_t) { { a.val[2] + bias, b.val[1], a.val[0], alpha } });
      vst4q_u8 (out + 64, (uint8x16x4_t) { { b.val[2] + bias, a.val[1], b.val[0], alpha } });
    }
}

int
main (void)
{
  static uint8_t in[192], out[256];
  for (int i = 0; i < 192; i++)
    in[i] = i;
  swap_channels (out, in, vdupq_n_u8 (255), vdupq_n_u8 (7), 2);
  for (int i = 0; i < 64; i++)
    if (out[4 * i] != 3 * i + 9 || out[4 * i + 1] != 3 * (i ^ 16) + 1 || out[4 * i + 2] != 3 * i
        || out[4 * i + 3] != 255)
      return 1;
  return 0;
}

/* { dg-final { scan-dump snug_tuples {is in memory during insn} } } */
/* { dg-final { before-gcc 16 {improves-to moves 6} } } */
/* { dg-final { snug-check [snug-title "is left at -Os"] {[snug-assembly -Os] eq [snug-stock-assembly -Os]} } } */
/* { dg-final { same-with-debug-info } } */
