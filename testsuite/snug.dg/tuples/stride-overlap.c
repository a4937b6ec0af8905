/* early_ra gives this kernel's loads strided registers that overlap a tuple.  Without the
   allocator, snug can only switch early_ra off.  test_lane_kernels.py runs such kernels.  */
/* { dg-options "-march=armv9-a+sme2 -fplugin-arg-snug-tuple-registers=off -fplugin-arg-snug-tuple-fusion=off -fdump-rtl-snug_tuples_guard" } */
#include "../../cases/hazards/sme2_stride_overlap.c"

/* The next function gets early_ra again.  */
void
transpose (const int8_t *p, const int8_t *q) __arm_streaming __arm_inout ("za")
{
  svint8x2_t a = svld1_s8_x2 (svptrue_c8 (), p), b = svld1_s8_x2 (svptrue_c8 (), q);
  svdot_za32_s8_vg1x2 (0, svcreate2 (svget2 (a, 0), svget2 (b, 0)),
                       svcreate2 (svget2 (a, 1), svget2 (b, 1)));
}

/* { dg-final { scan-dump-times snug_tuples_guard {early_ra is switched off} 1 } } */
/* { dg-final { scan-assembler-times {ld1b\t.z\d+\.b, z\d+\.b.} 2 } } */
