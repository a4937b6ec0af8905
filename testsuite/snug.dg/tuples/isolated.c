/* An instruction that reads or writes a vector as an integer is left to IRA, and the tuples around
   it still need no move.  */
/* { dg-options "-fdump-rtl-snug_tuples" } */
#include <arm_neon.h>

#define PAIR ((uint8x16x2_t) { { a, b } })
#define KERNEL(name, ...) \
  uint64_t \
  name (uint8x16_t *out, const uint8x16_t *in, uint8x16_t i, uint8x16_t j, uint64_t k, long n) \
  { \
    uint64_t sum = 0; \
    for (; n; n--, in += 2, out += 3) \
      { \
        uint8x16_t a = in[0] + i, b = in[1] - j; \
        uint8x8_t narrow = vmovn_u16 ((uint16x8_t) (a ^ b)); \
        __VA_ARGS__; \
        out[0] = vqtbl2q_u8 (PAIR, i), out[1] = vqtbl2q_u8 (PAIR, j); \
        out[2] = vqtbl2q_u8 (PAIR, i + j); \
      } \
    return sum; \
  }

KERNEL (branch, if ((uint64_t) narrow) break)
KERNEL (bit_test, if ((uint64_t) narrow >> 40 & 1) break)
KERNEL (product, sum += (uint64_t) narrow * k)
KERNEL (count_zeros, sum += __builtin_ctzll ((uint64_t) narrow))
KERNEL (integer_result, a += vcombine_u8 (narrow, (uint8x8_t) (k * n) + narrow))
KERNEL (high_half, sum ^= (uint64_t) ((unsigned __int128) a >> 64) * k)
KERNEL (address, sum += ((const uint8_t *) out)[(uint64_t) narrow])

/* { dg-final { scan-dump-times snug_tuples {choose registers: 0 moves in place} 7 } } */
/* { dg-final { improves-to moves 0 } } */
/* { dg-final { improves-to spills 0 } } */
/* { dg-final { same-with-debug-info } } */
