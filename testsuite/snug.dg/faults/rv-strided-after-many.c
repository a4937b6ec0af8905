/* Both loads with a negative stride must follow all of a long run of stores,
   though only the first is made to depend on each of them.  */
/* { dg-do run { target riscv*-*-* } } */
/* { dg-options "-march=rv64gcv" } */
#include <riscv_vector.h>

#define STORE(i) p[-1 - (i)] = s = s * 3 + 1;
#define TEN(i) \
  STORE (i) STORE (i + 1) STORE (i + 2) STORE (i + 3) STORE (i + 4) \
  STORE (i + 5) STORE (i + 6) STORE (i + 7) STORE (i + 8) STORE (i + 9)

__attribute__ ((noipa)) unsigned long
f (unsigned long *p, unsigned long s, long stride, unsigned long one)
{
  TEN (0) TEN (10) TEN (20) TEN (30) TEN (40) TEN (50) TEN (60) TEN (70)
  vuint64m1_t a = __riscv_vlse64_v_u64m1 (p, stride, 2);
  vuint64m1_t b = __riscv_vlse64_v_u64m1 (p + 1, stride, 2);
  /* A long wait makes the scheduler eager to start the second load.  */
#pragma GCC unroll 8
  for (int i = 0; i < 8; i++)
    b = __riscv_vdivu (b, one, 2);
  a = __riscv_vslidedown (__riscv_vadd (a, b, 2), 1, 2);
  return __riscv_vmv_x (a);
}

int
main (void)
{
  static unsigned long data[82];
  unsigned long sum = f (data + 80, 1, -80 * 8, 1);
  return sum != data[0] + data[1];
}

/* { dg-final { differs-from-stock } } */
