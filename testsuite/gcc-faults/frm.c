/* A scalar addition runs in the rounding mode of an _rm intrinsic.  */
/* target: riscv64; since: 14; flags: -march=rv64gcv -frounding-math; cure: -fno-inline */
#include <riscv_vector.h>

static float nudge (float x) { return x + 0x1p-30f; }

__attribute__ ((noipa)) float
f (vfloat32m1_t x)
{
  x = __riscv_vfadd_vv_f32m1_rm (x, x, __RISCV_FRM_RUP, 1);
  float y = nudge (__riscv_vfmv_f_s_f32m1_f32 (x));
  return __riscv_vfmv_f_s_f32m1_f32 (__riscv_vfadd_vf_f32m1_rm (x, y, __RISCV_FRM_RUP, 1));
}

int main (void) { return f (__riscv_vfmv_v_f_f32m1 (1, 1)) != 4; }
