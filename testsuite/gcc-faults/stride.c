/* A store with a negative stride is taken not to write below its address.  */
/* target: riscv64; since: 13; flags: -march=rv64gcv; cure: -O0 */
#include <riscv_vector.h>

__attribute__ ((noipa)) int
f (int *p)
{
  p[-2] = 9;
  __riscv_vsse32_v_i32m1 (p, -4, __riscv_vmv_v_x_i32m1 (1, 4), 4);
  return p[-2];
}

int a[4];
int main (void) { return f (a + 3) != 1; }
