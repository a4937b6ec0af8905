/* flags: -O2 -march=rv64gcv */
/* kind: parts of an LMUL group (vget, vset) that are updated in place are copied out and back */
#include <riscv_vector.h>

/* Four running sums share one group. Each takes only the samples above its own threshold. */
void gated_sums (int32_t *total, const int32_t *sample, const int32_t *gate, long n)
{
  size_t all = __riscv_vsetvlmax_e32m8 (), vl = __riscv_vsetvlmax_e32m2 ();
  vint32m8_t g = __riscv_vle32_v_i32m8 (total, all);
  for (; n--; sample += vl)
    {
      vint32m2_t x = __riscv_vle32_v_i32m2 (sample, vl);
#define TAKE(i) { vint32m2_t s = __riscv_vget_i32m2 (g, i); \
  g = __riscv_vset (g, i, __riscv_vadd_mu (__riscv_vmsgt (x, gate[i], vl), s, s, x, vl)); }
      TAKE (0) TAKE (1) TAKE (2) TAKE (3)
    }
  __riscv_vse32 (total, g, all);
}
