/* Multiplies matrices of bytes, with the tile that XNNPACK chooses for AVX2.  */
#include "xnnpack/gemm.h"
#include "kernel.h"

enum { TILE_ROWS = 3, TILE_COLUMNS = 8, ROWS = 48, COLUMNS = 64, DEPTH = 256 };

static struct
{
  int32_t bias[TILE_COLUMNS];
  int8_t weights[DEPTH * TILE_COLUMNS];
  float scale[TILE_COLUMNS];
} packed[COLUMNS / TILE_COLUMNS] ALIGNED;

static void prepare (void)
{
  for (int tile = 0; tile < COUNT (packed); tile++)
    {
      for (int i = 0; i < DEPTH * TILE_COLUMNS; i++)
        packed[tile].weights[i] = data[tile * DEPTH * TILE_COLUMNS + i] - 90;
      /* Small enough that few products are clamped.  */
      for (int i = 0; i < TILE_COLUMNS; i++)
        packed[tile].scale[i] = 1.0f / 4096;
    }
}

static void run (void)
{
  static int8_t product[ROWS][COLUMNS] ALIGNED;
  const union xnn_qs8_qc8w_conv_minmax_params limits
    = { .fp32_scalar = { .output_min = INT8_MIN, .output_max = INT8_MAX } };
  for (int round = 0; round < 48; round++)
    for (int row = 0; row < ROWS; row += TILE_ROWS)
      xnn_qs8_qc8w_gemm_minmax_fp32_ukernel_3x8c8__avx2 (
        TILE_ROWS, COLUMNS, DEPTH, (const int8_t *) data + row * DEPTH, DEPTH, packed, product[row],
        COLUMNS, TILE_COLUMNS, &limits);
  checksum_bytes (product, sizeof product);
}
