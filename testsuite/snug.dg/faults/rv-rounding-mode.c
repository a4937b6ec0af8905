/* A scalar addition must not move below the fsrmi of an _rm intrinsic.  */
/* { dg-do run { target riscv*-*-* } } */
/* { dg-options "-march=rv64gcv -fdump-rtl-snug_liveness" } */
#include <riscv_vector.h>
#define R(F) F(0) F(1) F(2) F(3) F(4) F(5) F(6)
#define LOAD(i) vfloat32m8_t a##i = __riscv_vle32_v_f32m8 (in + 32 * i, m);
#define ADD(i, j) a##i = __riscv_vfadd_vv_f32m8_rm (a##i, a##j, __RISCV_FRM_RUP, m);
#define STORE(i) __riscv_vse32_v_f32m8 (out + 32 * i, a##i, m);
__attribute__ ((noipa)) void
f (float *restrict out, const float *restrict in, float *restrict res, float p, float q, size_t m)
{
  LOAD (0) LOAD (1) LOAD (2) LOAD (3) LOAD (4)
  *res = p + q;
  LOAD (5) LOAD (6)
  ADD (0, 3) ADD (1, 2) ADD (2, 3) ADD (3, 4) ADD (4, 4) ADD (5, 6) ADD (6, 6)
  R (STORE)
}
float r, in[256], out[256];
int main (void) { f (out, in, &r, 1, 0x1p-30f, 9); return r != 1; }

/* { dg-final { scan-dump snug_liveness {reordered 1 block of f} } } */
/* { dg-final { differs-from-stock } } */
