/* The operations of scalar.h in SME2.  */

#include <arm_sme.h>
#define STATE __arm_streaming __arm_inout ("za")
#include "sve.h"

#define LOAD_ROW(n, base, i) svld1_vnum_u32_x##n (svptrue_c32 (), base, i)
#define STORE_ROW(n, base, i, t) svst1_vnum_u32_x##n (svptrue_c32 (), base, i, t)
#define ADD_EACH(n, t, x) svadd_single_u32_x##n (t, x)
#define ZA_ADD(n, slice, t) svadd_za32_u32_vg1x##n (slice, t)
#define ZA_SET_SUM(n, slice, t, x) svadd_write_single_za32_u32_vg1x##n (slice, t, x)
