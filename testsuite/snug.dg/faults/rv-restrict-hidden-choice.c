/* Every access goes through DST, but GCC folds each choice to SRC.  */
/* { dg-do run { target riscv*-*-* } } */
/* { dg-options "-march=rv64gcv" } */
#include <riscv_vector.h>

#define STEPS(in) \
  __riscv_vse32 (dst + 4, __riscv_vmul (__riscv_vle32_v_i32m1 (in, vl), x, vl), vl); \
  __riscv_vse32 (dst + 8, __riscv_vmul (__riscv_vle32_v_i32m1 (in + 4, vl), x, vl), vl);

__attribute__ ((noipa)) void
both_restrict (int *restrict dst, int *restrict src, int x, size_t vl)
{
  const int *in = src == dst ? dst : src;
  STEPS (in)
}

__attribute__ ((noipa)) void
as_integers (int *restrict dst, int *src, int x, size_t vl)
{
  const int *in = (uintptr_t) src == (uintptr_t) dst ? dst : src;
  STEPS (in)
}

static inline int *choose (int *a, int *b) { return b == a ? a : b; }

__attribute__ ((noipa)) void
in_a_callee (int *restrict dst, int *src, int x, size_t vl)
{
  const int *in = choose (dst, src);
  STEPS (in)
}

int
main (void)
{
  int a[12] = { 1 }, b[12] = { 1 }, c[12] = { 1 };
  both_restrict (a, a, 3, 4);
  as_integers (b, b, 3, 4);
  in_a_callee (c, c, 3, 4);
  return a[8] != 9 || b[8] != 9 || c[8] != 9;
}

/* { dg-final { differs-from-stock } } */
