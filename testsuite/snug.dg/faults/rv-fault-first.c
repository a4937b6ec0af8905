/* The vl that a fault-only-first load leaves must be read before any other vsetvli.  */
/* { dg-do run { target riscv*-*-* } } */
/* { dg-options "-march=rv64gcv -fdump-rtl-snug_liveness" } */
#include <riscv_vector.h>
#include <stdint.h>
__attribute__ ((noipa)) size_t
f (int32_t *restrict out, const int32_t *restrict in, const int32_t *restrict s, size_t n, size_t m)
{
  size_t got;
  vint32m8_t a0 = __riscv_vle32_v_i32m8 (in, m);
  vint32m8_t x = __riscv_vle32ff_v_i32m8 (s, &got, n);
  vint32m8_t a1 = __riscv_vle32_v_i32m8 (in + 32, m);
  vint32m8_t a2 = __riscv_vle32_v_i32m8 (in + 64, m);
  vint32m8_t a3 = __riscv_vle32_v_i32m8 (in + 96, m);
  a0 = __riscv_vadd_vv_i32m8 (a0, x, m);
  a1 = __riscv_vadd_vv_i32m8 (a1, a0, got);
  a2 = __riscv_vadd_vv_i32m8 (a2, x, got);
  a3 = __riscv_vadd_vv_i32m8 (a3, a3, got);
  a0 = __riscv_vadd_vv_i32m8 (a0, x, got);
  __riscv_vse32_v_i32m8 (out, a0, got);
  __riscv_vse32_v_i32m8 (out + 32, a1, got);
  __riscv_vse32_v_i32m8 (out + 64, a2, got);
  __riscv_vse32_v_i32m8 (out + 96, a3, got);
  return got;
}
int32_t in[256], out[256], s[64];
int main (void) { return f (out, in, s, 7, 9) != 7; }

/* { dg-final { scan-dump snug_liveness {reordered 1 block of f} } } */
/* { dg-final { differs-from-stock } } */
