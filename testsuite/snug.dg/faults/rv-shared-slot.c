/* B has escaped, A has not, and they share a stack slot.  */
/* { dg-do run { target riscv*-*-* } } */
/* { dg-options "-march=rv64gcv" } */
#include <riscv_vector.h>

int *published;

__attribute__ ((noipa)) int *
fill (void)
{
  for (int i = 0; i < 16; i++)
    published[i] = 100 + i;
  return published;
}

__attribute__ ((noipa)) void
step (int *out, long i, long j, int x, size_t vl)
{
  vint32m1_t r;
  {
    int b[16];
    published = b;
    int *q = fill ();
    r = __riscv_vle32_v_i32m1 (q + j / x, vl);
  }
  int s;
  {
    int a[16];
    int *p = a + i;
    p[0] = x;
    s = a[j];
  }
  __riscv_vse32_v_i32m1 (out, __riscv_vadd_vx_i32m1 (r, s * s / x, vl), vl);
}

int
main (void)
{
  int out[4];
  step (out, 0, 0, 3, 4);
  return out[0] != 103;
}

/* { dg-final { differs-from-stock } } */
