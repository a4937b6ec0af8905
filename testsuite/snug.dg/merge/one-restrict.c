/* A load through a plain pointer does not pass a store through a restrict one.  */
/* { dg-final { keeps-accesses-in-order } } */

#include <riscv_vector.h>

#define STRIP(out, in) \
  __riscv_vse32 (out, __riscv_vmul (__riscv_vle32_v_i32m1 (in, vl), k, vl), vl)

void one_restrict (int *restrict out, const int *in, int k, size_t vl)
{
  STRIP (out, in);
  STRIP (out + vl, in + vl);
}
