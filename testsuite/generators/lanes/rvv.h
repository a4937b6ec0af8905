/* The operations of scalar.h in the RISC-V vector extension, with LMUL mf2, m1 or m2.  */

#include <riscv_vector.h>

#define PASTE(a, b, c) a##b##c
#define NAME(a, b, c) PASTE (a, b, c)
#define OP(name) NAME (__riscv_##name##_u32, LMUL, )
#define TUPLE_OP(name, n) NAME (name##_u32, LMUL, x##n)

#define ELEMENTS vl
#define BEGIN size_t vl = NAME (__riscv_vsetvlmax_e32, LMUL, ) ()
#include "common.h"

#define VECTOR NAME (vuint32, LMUL, _t)

#define LOAD(base, i) OP (vle32_v) (AT (base, i), vl)
#define STORE(base, i, x) OP (vse32_v) (AT (base, i), x, vl)
#define SPLAT(x) OP (vmv_v_x) (x, vl)
#define ADD(a, b) OP (vadd_vv) (a, b, vl)
#define SUB(a, b) OP (vsub_vv) (a, b, vl)
#define MUL(a, b) OP (vmul_vv) (a, b, vl)
#define XOR(a, b) OP (vxor_vv) (a, b, vl)
#define MLA(a, b, c) OP (vmacc_vv) (a, b, c, vl)
#define SUB_FIRST(a, b) \
  __riscv_vsub_mu (__riscv_vmsltu (OP (vid_v) (vl), 2, vl), a, a, b, vl)
#define MUL_LANE(a, b) MUL (a, OP (vrgather_vv) (b, \
  __riscv_vor (__riscv_vand (OP (vid_v) (vl), -4, vl), 1, vl), vl))
#define BARRIER(a) ({ VECTOR r_ = a; asm ("" : "+vr" (r_)); r_; })
#define OVERWRITE XOR

#ifndef GET
#define GET(n, t, i) NAME (__riscv_vget_u32, LMUL, ) (t, i)
#define TUPLE(n) NAME (vuint32, LMUL, x##n##_t)
#define SET(n, t, i, x) __riscv_vset (t, i, x)
#define CREATE2 TUPLE_OP (__riscv_vcreate_v, 2)
#define CREATE3 TUPLE_OP (__riscv_vcreate_v, 3)
#define CREATE4 TUPLE_OP (__riscv_vcreate_v, 4)
#define LOAD_FIELDS(n, base, i) TUPLE_OP (__riscv_vlseg##n##e32_v, n) (AT (base, i), vl)
#define STORE_FIELDS(n, base, i, t) TUPLE_OP (__riscv_vsseg##n##e32_v, n) (AT (base, i), t, vl)
#endif
