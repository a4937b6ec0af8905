/* flags: -march=armv8.2-a+sve */
/* One member of an SVE tuple is replaced, or put back unchanged. */
#include <arm_sve.h>
#include <stddef.h>

#include "shapes.h"

void f(double *dst, const double *src, double k, int plain)
{
  svbool_t all = svptrue_b64();
  svfloat64x3_t t = svld3(all, src), u;
  ARMS(plain, u = svset3(t, 1, svget3(t, 1)), u = svset3(t, 1, svdiv_x(all, svget3(t, 1), k)));
  svst3(all, dst, u);
}
