/* sched1 must not lift the scalar division out of the last block, to where the
   rounding mode is the intrinsic's.  */
/* { dg-do run { target riscv*-*-* } } */
/* { dg-options "-march=rv64gcv" } */
#include <riscv_vector.h>

float flag;

__attribute__ ((noipa)) float
f (float *p, float y, float z, long x, long n)
{
  float sum = 0;
  do
    {
      vfloat32m1_t v = __riscv_vle32_v_f32m1 (p, 2);
      v = __riscv_vfdiv_vv_f32m1_rm (v, v, __RISCV_FRM_RUP, 2);
      v = __riscv_vfdiv_vv_f32m1 (v, v, 2);
      __riscv_vse32_v_f32m1 (p, v, 2);
      if (x & 4)
        {
          x = x * x + n;
          x ^= x >> 3;
          flag = 1;
        }
      y /= z;
      sum += y * y;
      x = x * 5 + 1;
    }
  while (--n > 0);
  return y + sum * 0;
}

int
main (void)
{
  float p[2] = { 1, 1 };
  return f (p, 1, 25, 3, 1) != 0x1.47ae14p-5f;
}

/* { dg-final { differs-from-stock } } */
