#include <riscv_vector.h>
int a[12], b[12];

#define STRIP(i) __riscv_vse32 (a + i, __riscv_vadd (__riscv_vle32_v_i32m1 (b + i, 4), 1, 4), 4);
__attribute__ ((interrupt)) void handler (void) { STRIP (0) STRIP (4) STRIP (8) }
void ordinary (void) { STRIP (0) STRIP (4) STRIP (8) }
