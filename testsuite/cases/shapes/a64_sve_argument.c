/* flags: -march=armv8.2-a+sve */
/* An SVE tuple arrives and leaves in registers. */
#include <arm_sve.h>
#include <stddef.h>

#include "shapes.h"

svint32x4_t f(svbool_t pg, svint32x4_t t, svint32_t k, int plain)
{
  svint32_t a, d;
  ARMS(plain, a = svget4(t, 0); d = svget4(t, 3),
       a = svmin_m(pg, svget4(t, 0), k); d = svmax_m(pg, svget4(t, 3), k));
  return svcreate4(a, svget4(t, 1), svget4(t, 2), d);
}
