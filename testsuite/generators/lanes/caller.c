/* The functions that need the kernels' own calling convention.  */

#ifdef __ARM_FEATURE_SME
#include <arm_sme.h>
#define STATE __arm_streaming __arm_inout ("za")
#endif
#include "common.h"

/* Overwrites vector registers that a call need not keep.  */
void
opaque (void) STATE
{
#ifdef __riscv
  asm volatile ("vsetvli t0, zero, e8, m8, ta, ma\n"
                ".irp r, 0, 8, 16, 24\n vmv.v.i v\\r, 7\n .endr" ::: "t0");
#else
  asm volatile (".irp r, 0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27,"
                "28, 29, 30, 31\n fmov d\\r, xzr\n .endr\n"
                ".irp r, 8, 9, 10, 11, 12, 13, 14, 15\n fmov d\\r, d\\r\n .endr");
#endif
}

#ifdef __ARM_FEATURE_SME
__arm_new ("za") __arm_locally_streaming
#endif
void
call_kernel (const struct entry *kernel, uint32_t *out, const uint32_t *in, unsigned path,
             uint32_t *za)
{
  kernel->run (out, in, path);
#ifdef __ARM_FEATURE_SME
  for (unsigned row = 0; row < svcntb (); row++)
    svstr_za (row, za + row * svcntw ());
#endif
}
