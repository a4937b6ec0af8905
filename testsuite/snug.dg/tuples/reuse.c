/* Two tuples with the same members cannot both share their registers, so each is built once,
   before the loop and not in each case.  */
/* { dg-options "-fdump-rtl-all" } */
#include <arm_neon.h>

void
look_up (uint8_t *data, const uint8_t *modes, int n, uint8x16_t a, uint8x16_t b, uint8x16_t c)
{
  a += c, b += c;
#define UP ((uint8x16x3_t) { { a, b, c } })
#define DOWN ((uint8x16x3_t) { { c, b, a } })
  for (; n > 0; n--, data += 16)
    switch (modes[n])
      {
      case 0: vst1q_u8 (data, vqtbl3q_u8 (UP, vld1q_u8 (data))); break;
      case 1: vst1q_u8 (data, vqtbl3q_u8 (DOWN, vld1q_u8 (data))); break;
      case 2: vst3q_u8 (data, UP); break;
      case 3: vst3q_u8 (data, DOWN); break;
      case 4: vst3q_lane_u8 (data, UP, 3); break;
      case 5: vst3q_lane_u8 (data, DOWN, 5); break;
      }
}

/* { dg-final { scan-dump snug_tuples {3 tuples like r\d+ are now formed once} } } */
/* { dg-final { improves-to moves 3 } } */
/* { dg-final { same-with-debug-info } } */
