/* Results go out transposed, through strided stores.  */
/* { dg-options "-march=armv9-a+sme2 -g" } */
#include <arm_sme.h>

void
write_back (float *out, long pitch, int tiles) __arm_streaming __arm_inout ("za")
{
  for (int i = 0; i < tiles; i++)
    {
#define TILE(slice, p) {                                                          \
      svfloat32x4_t a = svread_za32_f32_vg1x4 (slice), b = svread_za32_f32_vg1x4 (slice + 1); \
      ROW (p, 0); ROW (p, 2); ROW (p, 1); ROW (p, 3); }
#define ROW(p, j) svst1_f32_x2 (svptrue_c32 (), p + j * pitch, svcreate2 (svget4 (a, j), svget4 (b, j)))
      TILE (4 * i, out);
      TILE (4 * i + 2, out + 4 * pitch);
      out += 8 * pitch;
    }
}

/* { dg-final { scan-assembler-times {st1w\t.z\d+\.s, z\d+\.s.} 8 } } */
/* { dg-final { scan-assembler-not moves } } */
/* { dg-final { same-with-debug-info } } */
