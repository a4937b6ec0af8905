/* flags: -march=armv9-a+sme2 */
/* Stock GCC 14.2 miscompiles this at -O2 (also with -fno-schedule-insns).
   Both dot products must take a[1] as their last operand; the second gets a[0]:

        ld1b    {z4.b, z12.b}, pn15/z, [x0]                   a[0], a[1]
        ...
        sdot    za.s[w8, 0, vgx4], {z13.b - z16.b}, z12.b     a[1], correct
        mov     z12.d, z4.d                                   overwrites live a[1]
        mov     z14.d, z6.d
        mov     z15.d, z7.d
        sdot    za.s[w8, 0, vgx4], {z12.b - z15.b}, z4.b      a[0], wrong

   The last operand reads z12.b under -fno-cprop-registers, with the same wrong
   value.  -fdump-rtl-early_ra-details shows the cause:

        Allocating [v6:v24] to color 1
        Allocating [v4:v5] to color 0

   Color 0 is `a`, with stride 8, so it occupies z4 and z12, and z12 belongs to
   color 1.  allocate_colors tests and marks z4 and z5 instead.  The output with
   -mearly-ra=none is correct.  sme2.kernels runs the same kernel. */
#include <arm_sme.h>

void two_dots(const int8_t *pa, const int8_t *pb, const int8_t *pc, const int8_t *pd)
    __arm_streaming __arm_inout("za")
{
    svcount_t all = svptrue_c8();
    svint8x2_t a = svld1_s8_x2(all, pa);
    svint8x2_t b = svld1_s8_x2(all, pb);
    svint8x2_t c = svld1_s8_x2(all, pc);
    svint8x2_t d = svld1_s8_x2(all, pd);
    svdot_single_za32_s8_vg1x4(
        0, svcreate4(svget2(b, 1), svget2(c, 1), svget2(d, 1), svget2(a, 1)), svget2(a, 1));
    svdot_single_za32_s8_vg1x4(
        0, svcreate4(svget2(a, 0), svget2(b, 1), svget2(c, 0), svget2(d, 0)), svget2(a, 1));
}
