/* The operations of scalar.h in Advanced SIMD.  */

#include <arm_neon.h>
#include "common.h"

static __attribute__ ((noinline, unused)) void
nearby (void)
{
  asm volatile ("movi v1.16b, 2\n\tmovi v28.16b, 2\n\tmovi v31.16b, 2" ::: "v1", "v28", "v31");
}

#define CALL_NEARBY nearby
#define ELEMENTS 4
#define VECTOR uint32x4_t
#define TUPLE(n) uint32x4x##n##_t

#define LOAD(base, i) vld1q_u32 (AT (base, i))
#define STORE(base, i, x) vst1q_u32 (AT (base, i), x)
#define SPLAT vdupq_n_u32
#define ADD vaddq_u32
#define SUB vsubq_u32
#define MUL vmulq_u32
#define XOR veorq_u32
#ifdef __ARM_FEATURE_SVE
#include <arm_neon_sve_bridge.h>
#define WIDE(a) svset_neonq (svundef_u32 (), a)
#define MLA(a, b, c) svget_neonq (svmla_x (svptrue_b32 (), WIDE (a), WIDE (b), WIDE (c)))
#else
#define MLA vmlaq_u32
#endif
#define SUB_FIRST(a, b) \
  vcombine_u32 (vsub_u32 (vget_low_u32 (a), vget_low_u32 (b)), vget_high_u32 (a))
#define MUL_LANE(a, b) vmulq_laneq_u32 (a, b, 1)
#define ELEMENT(a, i) ((a)[i])
#define LOW_HALF(a) ((uint64_t) vget_low_u32 (a))
#define HIGH_HALF(a) ((uint64_t) ((unsigned __int128) (a) >> 64))
#define WITH_LOW_HALF(a, x) vcombine_u32 ((uint32x2_t) (x), vget_high_u32 (a))
#define NARROW(a, b) ((VECTOR) vmovn_high_u32 (vmovn_u32 (a), b))
#define CONSTANT(n) ((VECTOR) { CONSTANT_ELEMENTS (n) })
#define SCALE_BY_SUM(a) ({ int32x4_t a_ = (int32x4_t) (a); \
  (VECTOR) vqdmulhq_n_s32 (a_, vaddvq_s32 (a_)); })
#define BARRIER(a) ({ VECTOR r_ = a; asm ("" : "+w" (r_)); r_; })
#define OVERWRITE(a, b) ({ VECTOR r_; \
  asm ("not %0.16b, %1.16b\n\teor %0.16b, %0.16b, %2.16b\n\tnot %0.16b, %0.16b" \
       : "=&w" (r_) : "w" (a), "w" (b)); r_; })

#define GET(n, t, i) ((t).val[i])
#define SET(n, t, i, x) ({ TUPLE (n) t_ = t; t_.val[i] = x; t_; })
#define CREATE2(...) ((TUPLE (2)) { { __VA_ARGS__ } })
#define CREATE3(...) ((TUPLE (3)) { { __VA_ARGS__ } })
#define CREATE4(...) ((TUPLE (4)) { { __VA_ARGS__ } })
#define LOAD_FIELDS(n, base, i) vld##n##q_u32 (AT (base, i))
#define LOAD_ROW(n, base, i) vld1q_u32_x##n (AT (base, i))
#define STORE_FIELDS(n, base, i, t) vst##n##q_u32 (AT (base, i), t)
#define STORE_ROW(n, base, i, t) vst1q_u32_x##n (AT (base, i), t)
#define LOAD_FIRST(n, t, base, i) vld##n##q_lane_u32 (AT (base, i), t, 0)
#define BYTES(t, i) ((uint8x16_t) (t).val[i])
#define BYTES2(t) BYTES (t, 0), BYTES (t, 1)
#define BYTES3(t) BYTES2 (t), BYTES (t, 2)
#define BYTES4(t) BYTES3 (t), BYTES (t, 3)
#define LOOK_UP(n, t, x) ({ TUPLE (n) t_ = t; \
  (VECTOR) vqtbl##n##q_u8 (((uint8x16x##n##_t) { { BYTES##n (t_) } }), (uint8x16_t) (x) & 63); })
