/* The upper halves of two groups of eight are still needed beside two more such groups and a
   scalar's vector.  That fits only if one half moves, and IRA spills.  */
#include <riscv_vector.h>

void
products (int *out, const int8_t *a, const int8_t *b, const int *start)
{
  vint32m1_t first = __riscv_vle32_v_i32m1 (start, 1);
  vint8m8_t y = __riscv_vle8_v_i8m8 (b, 128);
  vint8m8_t x = __riscv_vcreate_v_i8m4_i8m8 (__riscv_vle8_v_i8m4 (a, 64),
                                             __riscv_vle8_v_i8m4 (a + 256, 64));
  x = __riscv_vsub (x, 32, 128);
#define HALF(i) __riscv_vwmul (__riscv_vget_i8m4 (x, i), __riscv_vget_i8m4 (y, i), 64)
  vint16m8_t low = HALF (0), high = HALF (1);
  __riscv_vse32 (out, __riscv_vwredsum (__riscv_vmax (low, high, 64), first, 64), 1);
}

/* { dg-final { improves-to instructions 22 } } */
/* { dg-final { scan-assembler-not spills } } */
/* { dg-final { same-with-debug-info } } */
