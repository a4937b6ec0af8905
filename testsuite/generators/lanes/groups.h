/* As rvv.h, but a tuple is a group: one vector whose LMUL is LMUL2 or LMUL4.  */

#define TUPLE(n) NAME (vuint32, LMUL##n, _t)
#define GET(n, t, i) \
  ((i) == 0 && n == 2 ? NAME (__riscv_vlmul_trunc_u32, LMUL, ) (t) \
                      : NAME (__riscv_vget_u32, LMUL, ) (t, i))
#define SET(n, t, i, x) __riscv_vset (t, i, x)
#define CREATE2(a, b) __riscv_vset (NAME (__riscv_vlmul_ext_u32, LMUL2, ) (a), 1, b)
#define CREATE4 NAME (OP (vcreate_v), _u32, LMUL4)
#define LOAD_ROW(n, base, i) NAME (__riscv_vle32_v_u32, LMUL##n, ) (AT (base, i), n * vl)
#define STORE_ROW(n, base, i, t) __riscv_vse32 (AT (base, i), t, n * vl)
#define DOUBLE(n, t) __riscv_vsll (t, 1, n * vl)

#include "rvv.h"
