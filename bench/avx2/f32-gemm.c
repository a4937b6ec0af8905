/* Multiplies matrices of floats, with the tile that XNNPACK chooses for FMA3.  */
#include <math.h>
#include "xnnpack/gemm.h"
#include "kernel.h"

enum { TILE_ROWS = 5, TILE_COLUMNS = 16, ROWS = 20, COLUMNS = 32, DEPTH = 128 };

/* Each tile of weights starts with a row of biases.  */
static float left[ROWS * DEPTH] ALIGNED, packed[(1 + DEPTH) * COLUMNS] ALIGNED;

static void prepare (void)
{
  for (int i = 0; i < COUNT (left); i++)
    left[i] = data[i] - 90;
  for (int i = 0; i < COUNT (packed); i++)
    packed[i] = data[COUNT (left) + i] - 90;
}

static void run (void)
{
  static float product[ROWS][COLUMNS] ALIGNED;
  const union xnn_f32_minmax_params limits = { .scalar = { -INFINITY, INFINITY } };
  for (int round = 0; round < 384; round++)
    for (int row = 0; row < ROWS; row += TILE_ROWS)
      xnn_f32_gemm_minmax_ukernel_5x16__fma3_broadcast (
        TILE_ROWS, COLUMNS, DEPTH * sizeof (float), left + row * DEPTH, DEPTH * sizeof (float),
        packed, product[row], sizeof *product, TILE_COLUMNS * sizeof (float), &limits);
  checksum_bytes (product, sizeof product);
}
