/* A motion search by sums of absolute differences, four candidates at a time.  */
#include "frames.h"

typedef void sad_kernel (const uint8_t *block, int stride, const uint8_t *const candidates[4],
                         int candidate_stride, uint32_t sums[4]);
sad_kernel aom_sad16x16x4d_avx2, aom_sad32x32x4d_avx2, aom_sad64x32x4d_avx2;

static void run (void)
{
  sad_kernel *const kernels[]
    = { aom_sad16x16x4d_avx2, aom_sad32x32x4d_avx2, aom_sad64x32x4d_avx2 };
  uint64_t total = 0;
  for (int round = 0; round < 16; round++)
    for (int size = 0; size < COUNT (kernels); size++)
      for (int y = 0; y < HEIGHT - 32; y++)
        for (int x = 0; x < WIDTH - 64; x += 4)
          {
            const uint8_t *at = previous + y * WIDTH + x;
            const uint8_t *const candidates[] = { at, at + 1, at + 2, at + 3 };
            uint32_t sums[4];
            kernels[size] (current, WIDTH, candidates, WIDTH, sums);
            total = 3 * total + sums[0] + 2 * sums[1] + 3 * sums[2] + 4 * sums[3];
          }
  checksum_number (total);
}
