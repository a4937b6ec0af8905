/* For state.exp: twins, of which the first makes snug set flags and hooks that would change the second.  */
#include "../../liveness/kernels.h"

#define START(i) long s##i = p[i];
#define STEP(i) s##i = s##i * (a + i) + (s##i >> 5 ^ b * i);
#define FINISH(i) p[i] = s##i;
#define SCALAR(name)                                                          \
  void name (long *p, long a, long b, int n)                                  \
  {                                                                           \
    FORTY (START)                                                             \
    while (n--)                                                               \
      {                                                                       \
        FORTY (STEP)                                                          \
        if (s10 & 1)                                                          \
          p[0] = s11 * s12;                                                   \
      }                                                                       \
    FORTY (FINISH)                                                            \
  }

SCALAR (first_scalar)
SCALAR (next_scalar)

#ifdef __aarch64__
#include <arm_neon.h>

#define VECTOR(name)                                                          \
  void name (int *out, const int *in, int c)                                  \
  {                                                                           \
    int32x4x4_t a = vld4q_s32 (in);                                           \
    out[16] = a.val[1][2];                                                    \
    if (c)                                                                    \
      a.val[1] *= a.val[2];                                                   \
    vst4q_s32 (out, (int32x4x4_t) {{ a.val[3], a.val[1], a.val[2], a.val[0] }}); \
  }
#elif defined __riscv
#include <riscv_vector.h>

#define STRIP(i) __riscv_vse32 (out + i, __riscv_vdiv (__riscv_vle32_v_i32m1 (in + i, n), c, n), n);
#define VECTOR(name)                                                          \
  void name (int *__restrict out, const int *in, int c, size_t n) { EIGHT (STRIP, 1) }
#endif

#ifdef VECTOR
VECTOR (first_vector)
VECTOR (next_vector)
#endif
