/* early_ra gives a register of a strided pair to another tuple too.  */
/* target: aarch64; since: 14; flags: -march=armv9-a+sme2; cure: -mearly-ra=none */
#include <arm_sme.h>

__attribute__ ((noipa)) void
f (const int8_t *pa, const int8_t *pb, const int8_t *pc, const int8_t *pd)
  __arm_streaming __arm_inout ("za")
{
  svcount_t all = svptrue_c8 ();
  svint8x2_t a = svld1_s8_x2 (all, pa), b = svld1_s8_x2 (all, pb);
  svint8x2_t c = svld1_s8_x2 (all, pc), d = svld1_s8_x2 (all, pd);
  svdot_single_za32_s8_vg1x4 (0, svcreate4 (svget2 (b, 1), svget2 (c, 1), svget2 (d, 1),
                                            svget2 (a, 1)), svget2 (a, 1));
  svdot_single_za32_s8_vg1x4 (0, svcreate4 (svget2 (a, 0), svget2 (b, 1), svget2 (c, 0),
                                            svget2 (d, 0)), svget2 (a, 1));
}

int8_t a[512], zero[512];
int32_t row[64];

__arm_new ("za") __arm_locally_streaming int
main (void)
{
  a[0] = 2;
  a[svcntb ()] = 3;
  f (a, zero, zero, zero);
  svstr_za (0, row);
  return row[0] != 2 * 3;
}
