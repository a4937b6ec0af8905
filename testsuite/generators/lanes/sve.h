/* The operations of scalar.h in SVE.  */

#include <arm_sve.h>
#include "common.h"

#define ELEMENTS svcntw ()
#define VECTOR svuint32_t
#define TUPLE(n) svuint32x##n##_t
#define ALL svptrue_b32 ()

#define LOAD(base, i) svld1_vnum_u32 (ALL, base, i)
#define STORE(base, i, x) svst1_vnum_u32 (ALL, base, i, x)
#define SPLAT svdup_u32
#define CONSTANT(n) svdupq_n_u32 (CONSTANT_ELEMENTS (n))
#define ADD(a, b) svadd_u32_x (ALL, a, b)
#define SUB(a, b) svsub_u32_m (ALL, a, b)
#define MUL(a, b) svmul_u32_x (ALL, a, b)
#define XOR(a, b) sveor_u32_z (ALL, a, b)
#define MLA(a, b, c) svmla_u32_x (ALL, a, b, c)
#define SUB_FIRST(a, b) svsub_u32_m (svptrue_pat_b32 (SV_VL2), a, b)
#define MUL_LANE(a, b) svmul_lane_u32 (a, b, 1)
#define BARRIER(a) ({ VECTOR r_ = a; asm ("" : "+w" (r_)); r_; })
#define OVERWRITE(a, b) ({ VECTOR r_; \
  asm ("orr %0.d, %1.d, %1.d\n\teor %0.d, %0.d, %2.d" : "=&w" (r_) : "w" (a), "w" (b)); r_; })

#define GET(n, t, i) svget##n##_u32 (t, i)
#define SET(n, t, i, x) svset##n##_u32 (t, i, x)
#define CREATE2 svcreate2_u32
#define CREATE3 svcreate3_u32
#define CREATE4 svcreate4_u32
#define LOAD_FIELDS(n, base, i) svld##n##_vnum_u32 (ALL, base, i)
#define STORE_FIELDS(n, base, i, t) svst##n##_vnum_u32 (ALL, base, i, t)
