/* The target and the optimization level change from one function to the next.  */
/* { dg-do run } */

#include "support/pressure.h"

#if defined __s390x__
#define MORE "arch=z15"
#define LESS "soft-float"
#elif defined __aarch64__
#define MORE "+sve"
#define LESS "general-regs-only"
#elif defined __riscv
#define MORE "arch=+v"
#define LESS "tune=sifive-7-series"
#else
#define MORE "avx2"
#define LESS "general-regs-only"
#endif

#if defined __riscv && __GNUC__ < 14
#define target(what) used
#endif

#define WITH(name, attribute)                             \
  __attribute__ ((noipa, attribute)) u64 name (u64 value) \
  {                                                       \
    u64 sum = 0;                                          \
    EACH (LOAD) EACH (STORE) EACH (FOLD)                  \
    return sum;                                           \
  }

WITH (more, target (MORE))
WITH (unoptimized, optimize ("O0"))
WITH (less, target (LESS))
WITH (unscheduled, optimize ("no-schedule-insns"))
WITH (small, optimize ("Os"))
WITH (plain, used)

int
main (void)
{
  u64 (*functions[]) (u64) = { more, unoptimized, less, unscheduled, small, plain };
  fill (0);
  for (int i = 0; i < 6; i++)
    CHECK (functions[i] (i + 1) == folded (i) && is_filled (i + 1));
}
