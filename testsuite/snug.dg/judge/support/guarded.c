/* The stride needs a guard, and no order saves a spill.  */
#include <riscv_vector.h>
#include "../../spare-registers/crowd.h"
void g (void);
u64
f (u64 h, float *p, long stride, u64 n)
{
  __riscv_vsse32_v_f32m1 (p, stride, __riscv_vlse32_v_f32m1 (p + 1, stride, n), n);
  h += p[-90];
  CROWD (g ());
  return h;
}
