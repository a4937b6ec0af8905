/* One register may not be read with two widths of element, nor be both a mask and the result.  */
/* { dg-do compile { target riscv64-*-* } } */
#include <riscv_vector.h>
#define HALVES(x) __riscv_vreinterpret_v_i32m1_i16m1 (x)
#define WORDS(x) __riscv_vreinterpret_v_i16m1_i32m1 (x)
#define LOOP(name, step)                                     \
  void name (int *p, int n)                                  \
  {                                                          \
    vint32m1_t a = __riscv_vle32_v_i32m1 (p, 4);             \
    vint16m1_t b = HALVES (a);                               \
    for (int i = 0; i < n; i++)                              \
      {                                                      \
        a = step, b = HALVES (a);                            \
        if (p[i + 8] & 1)                                    \
          b = __riscv_vadd_vx_i16m1 (b, 3, 8), a = WORDS (b); \
      }                                                      \
    __riscv_vse32_v_i32m1 (p, a, 4);                         \
  }

LOOP (widening, __riscv_vwadd_wv_i32m1 (a, __riscv_vlmul_trunc_v_i16m1_i16mf2 (b), 4))
LOOP (masked, __riscv_vadd_vx_i32m1_mu (__riscv_vreinterpret_v_i16m1_b32 (b), a, a, i, 4))

/* { dg-final { before-gcc 15 {scan-dump snug_joins {no instruction to rewrite}} } } */
