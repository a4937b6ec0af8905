/* On an in-order core sched1 starts every product early, and spills register
   groups.  Each such spill also needs its address worked out from vlenb.  */
/* { dg-do compile { target riscv64-*-* } } */
/* { dg-options "-march=rv64gcv -fplugin-arg-snug-dump-regions -fdump-rtl-snug_liveness" } */
#include <riscv_vector.h>
#define R(F) F(0) F(1) F(2) F(3) F(4)
#define START(i) vint32m4_t sum##i = __riscv_vmv_v_x_i32m4 (out[i], vl);
#define STEP(i) \
  sum##i = __riscv_vwadd_wv_i32m4 (sum##i, __riscv_vwmul_vx_i16m2 (low, a[i * stride], vl), vl); \
  sum##i = __riscv_vwadd_wv_i32m4 (sum##i, __riscv_vwmul_vx_i16m2 (high, a[i * stride + 1], vl), vl);
#define END(i) __riscv_vse32_v_i32m4 (out + 64 * i, sum##i, vl);
void
f (int *restrict out, const signed char *a, const signed char *b, size_t n,
   size_t stride, size_t vl)
{
  R (START)
  for (; n; n--, a += 2, b += 128)
    {
      vint8m1_t both = __riscv_vle8_v_i8m1 (b, vl);
      vint8m1_t low = __riscv_vsll_vx_i8m1 (both, 4, vl);
      vint8m1_t high = __riscv_vand_vx_i8m1 (both, -16, vl);
      R (STEP)
    }
  R (END)
}

/* A product has two references, each with three instructions of 16 units for its address.  */
/* { dg-final { before-gcc 15 { scan-dump snug_liveness {variable 2 2 ordinary 96\n} } } } */
/* { dg-final { before-gcc 15 { improves-to {\tvs[1248]r\.v} 5 } } } */
