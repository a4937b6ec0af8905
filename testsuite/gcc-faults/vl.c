/* A vsetvli comes between a fault-only-first load and the reading of its vl.  */
/* target: riscv64; since: 13; flags: -march=rv64gcv; cure: -fno-schedule-insns */
#include <riscv_vector.h>

typedef int four __attribute__ ((vector_size (16)));

__attribute__ ((noipa)) size_t
f (four *restrict out, four *restrict in, uint8_t *restrict bytes, size_t n)
{
  size_t got;
  vuint8m1_t x = __riscv_vle8ff_v_u8m1 (bytes, &got, n);
  *out = *in;
  __riscv_vse8_v_u8m1 (bytes + 16, x, n);
  return got;
}

four in, out;
uint8_t bytes[32];
int main (void) { return f (&out, &in, bytes, 7) != 7; }
