/* Unrolled tiles of multiply-adds that fit the registers need no move.  The spills that remain
   are for a factor that must be in v0 to v15.  */
/* { dg-options "-march=armv8.2-a+dotprod -fdump-rtl-snug_tiles -fdump-rtl-snug_tiles_full" } */
#include <arm_neon.h>

#define ROWS4(F, c) F (0, c) F (1, c) F (2, c) F (3, c)
#define COLUMNS5(F) ROWS4 (F, 0) ROWS4 (F, 1) ROWS4 (F, 2) ROWS4 (F, 3) ROWS4 (F, 4)
#define COLUMNS6(F) COLUMNS5 (F) ROWS4 (F, 5)
#define COLUMNS7(F) COLUMNS6 (F) ROWS4 (F, 6)
#define LOAD(r, c) sum##r##c = out[4 * c + r],
#define STORE(r, c) out[4 * c + r] = sum##r##c;
#define TILE(name, sum_t, in_t, EACH, STEP, REPEAT) \
  void \
  name (sum_t *out, const in_t *a, const in_t *b, long n, long tiles, uint64_t *flags) \
  { \
    for (; tiles--; out += 28) \
      { \
        sum_t EACH (LOAD) first; \
        for (long i = 0; i < n / 8; i++) \
          { REPEAT ({ in_t x = *a++; EACH (STEP) b += 7; }) } \
        for (long i = 0; i < n % 8; i++) \
          { in_t x = *a++; EACH (STEP) b += 7; } \
        EACH (STORE) \
        first = out[0]; \
        *flags += (uint64_t) vmovn_u32 ((uint32x4_t) first) != 0; \
      } \
  }
#define X2(...) __VA_ARGS__ __VA_ARGS__
#define X4(...) X2 (__VA_ARGS__) X2 (__VA_ARGS__)
#define X8(...) X4 (__VA_ARGS__) X4 (__VA_ARGS__)

#define FMLA(r, c) sum##r##c = vfmaq_laneq_f32 (sum##r##c, b[c], x, r);
#define DOT(r, c) sum##r##c = vdotq_laneq_s32 (sum##r##c, b[c], x, r);
#define MLAL(r, c) sum##r##c = vmlal_lane_s16 (sum##r##c, b[c], x, r);
#define MLSL(r, c) sum##r##c = vmlsl_lane_s16 (sum##r##c, b[c], x, r);

TILE (fmla_28, float32x4_t, float32x4_t, COLUMNS7, FMLA, X4)
TILE (dot_28, int32x4_t, int8x16_t, COLUMNS7, DOT, X8)
TILE (mlal_24, int32x4_t, int16x4_t, COLUMNS6, MLAL, X4)
TILE (fmla_20, float32x4_t, float32x4_t, COLUMNS5, FMLA, X8)
TILE (mlsl_20, int32x4_t, int16x4_t, COLUMNS5, MLSL, X8)

/* { dg-final { scan-dump snug_tiles {choose registers for vectors: 0 moves} } } */
/* { dg-final { before-gcc 15 {scan-dump snug_tiles_full {choose registers for vectors: 0 moves}} } } */
/* { dg-final { improves-to moves 0 } } */
/* { dg-final { improves-to spills 6 } } */
