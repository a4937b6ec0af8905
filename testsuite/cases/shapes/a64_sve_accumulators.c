/* flags: -march=armv8.2-a+sve */
/* A tuple of accumulators skips some trips. */
#include <arm_sve.h>
#include <stddef.h>

#include "shapes.h"

void f(float *sums, const float *src, const int *skip, size_t n)
{
  svbool_t all = svptrue_b32();
  svfloat32x2_t acc = svld2(all, sums);
  for (size_t i = 0; i < n; i++) {
    svfloat32_t x = svld1_vnum(all, src, i), s, q;
    ARMS(skip[i], s = svget2(acc, 0); q = svget2(acc, 1),
         s = svadd_m(all, svget2(acc, 0), x); q = svmla_m(all, svget2(acc, 1), x, x));
    acc = svcreate2(s, q);
  }
  svst2(all, sums, acc);
}
