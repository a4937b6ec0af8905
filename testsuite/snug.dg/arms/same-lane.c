/* LLVM's example, for each size of element: no copy, and no trip through the stack.  */
/* { dg-do run { target aarch64*-*-* } } */
/* { dg-options "-g" } */
#include <arm_neon.h>

#define SAME_LANE(name, type, tuple, load, member, lane)  \
  __attribute__ ((noipa)) void                            \
  name (type *out, const type *in, int plain)             \
  {                                                       \
    tuple t = load (in);                                  \
    type x;                                               \
    if (plain)                                            \
      x = t.val[member][lane];                            \
    else                                                  \
      x = t.val[member][lane] + 1;                        \
    *out = x;                                             \
  }

SAME_LANE (bytes, uint8_t, uint8x16x3_t, vld3q_u8, 2, 11)
SAME_LANE (shorts, int16_t, int16x4x2_t, vld2_s16, 1, 3)
SAME_LANE (words, int32_t, int32x4x4_t, vld4q_s32, 1, 2)
SAME_LANE (odd_words, int32_t, int32x4x4_t, vld4q_s32, 3, 1)
SAME_LANE (floats, float, float32x4x2_t, vld2q_f32, 1, 3)
SAME_LANE (doubles, double, float64x2x2_t, vld2q_f64, 1, 1)

#define CHECK(name, type, index)                          \
  for (int plain = 0; plain < 2; plain++)                 \
    {                                                     \
      static type in[48], out;                            \
      for (volatile int i = 0; i < 48; i++)               \
        in[i] = 3 * i;                                    \
      name (&out, in, plain);                             \
      if (out != 3 * (index) + !plain)                    \
        return 1;                                         \
    }

int
main (void)
{
  CHECK (bytes, uint8_t, 11 * 3 + 2);
  CHECK (shorts, int16_t, 3 * 2 + 1);
  CHECK (words, int32_t, 2 * 4 + 1);
  CHECK (odd_words, int32_t, 1 * 4 + 3);
  CHECK (floats, float, 3 * 2 + 1);
  CHECK (doubles, double, 1 * 2 + 1);
  return 0;
}

/* { dg-final { improves-to spills 0 } } */
/* { dg-final { no-worse-than-stock moves } } */
/* { dg-final { same-with-debug-info } } */
