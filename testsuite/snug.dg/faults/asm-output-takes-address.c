/* IRA keeps an output out of the address of another, even without "&", and
   hand-written atomics rely on that.  LRA does not, if it has to reload the address.  */
/* { dg-do run } */
/* { dg-options "-fplugin-arg-snug-only=ranges -fplugin-arg-snug-stress=1 -fopt-info-missed=asm-output.missed" } */
#include "crowded-loop.h"
long counters[8], *where[8];

/* Gives the old value, and stores it back.  */
#if defined __aarch64__
#define TOUCH "ldr %0, %1; str %0, %1"
#elif defined __riscv
#define TOUCH "ld %0, %1; sd %0, %1"
#elif defined __s390x__
#define TOUCH "lg %0,%1; stg %0,%1"
#else
#define TOUCH "mov %1, %0; mov %0, %1"
#endif

static inline long
touch (long *p)
{
  long old;
  asm volatile (TOUCH : "=r" (old), "+m" (*p));
  return old;
}

__attribute__ ((noipa)) long
run (long *v, int n)
{
  LOAD_VALUES
  CROWDED_LOOP (r += touch (where[t & 7]))
  return SUM;
}

/* LRA also reloads an address in the frame, if that is out of an instruction's reach.  */
long
in_frame (void (*fill) (long *))
{
  long far[5000];
  fill (far);
  return touch (far + 4999);
}

int
main (void)
{
  for (int i = 0; i < 32; i++)
    in[i] = i, where[i & 7] = counters + (i & 7);
  run (in, 32);
  return 0;
}

/* { dg-final { snug-scan remark asm-output.missed {left run alone: a new spill could put an output} "> 0" } } */
/* { dg-final { snug-scan remark asm-output.missed {left in_frame alone: a new spill} "> 0" } } */
