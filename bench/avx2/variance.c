/* The variance of the difference between a block and each candidate of a motion search.  */
#include "frames.h"

typedef unsigned variance_kernel (const uint8_t *block, int stride, const uint8_t *candidate,
                                  int candidate_stride, unsigned *squares);
variance_kernel aom_variance16x16_avx2, aom_variance32x32_avx2, aom_variance64x32_avx2;

static void run (void)
{
  variance_kernel *const kernels[]
    = { aom_variance16x16_avx2, aom_variance32x32_avx2, aom_variance64x32_avx2 };
  uint64_t total = 0;
  for (int round = 0; round < 8; round++)
    for (int size = 0; size < COUNT (kernels); size++)
      for (int y = 0; y < HEIGHT - 32; y++)
        for (int x = 0; x < WIDTH - 64; x++)
          {
            unsigned squares;
            unsigned variance
              = kernels[size] (current, WIDTH, previous + y * WIDTH + x, WIDTH, &squares);
            total = 3 * total + variance + squares;
          }
  checksum_number (total);
}
