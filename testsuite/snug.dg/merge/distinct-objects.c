/* A load passes a store to another object.  */
/* { dg-final { reorders-to {^vle32 (vmul )?vle32} } } */
/* { dg-final { no-worse-than-stock instructions } } */
/* { dg-final { same-with-debug-info } } */

#include <riscv_vector.h>

#define STRIP(out, in) \
  __riscv_vse32 (out, __riscv_vmul (__riscv_vle32_v_i32m1 (in, vl), k, vl), vl)

int a[256], b[256], c[256], d[256];

void distinct (int k, size_t vl)
{
  for (size_t i = 0; i < 128; i += vl)
    {
      STRIP (a + i, b + i);
      STRIP (c + i, d + i);
    }
}
