/* If %r13 were freed, LRA would fill the pool again and the asm would overwrite its base.  */
/* { dg-do compile } */
/* { dg-options "-fno-pic -march=z16 -fno-schedule-insns" } */
#include "crowd.h"
typedef int v4 __attribute__ ((vector_size (16), may_alias));
#define NEVER (__builtin_frame_address (0) != __builtin_frame_address (0))
void g (void);
u64
f (v4 *v, u64 h)
{
  v4 sum = *v + (v4){ 1, 22, 333, 4444 };
  if (NEVER)
    v[1] = sum;
  g ();
  if (NEVER)
    v[2] = sum;
  CROWD (g (); asm volatile ("lghi %%r13,0" ::: "r13", "memory"); *(u64 *) v ^= 0x123456789abcdef1);
  return h;
} /* { dg-error "%r13 cannot be used in" } */

/* { dg-final { scan-dump-not snug_spare-registers {%r13 is free} } } */
