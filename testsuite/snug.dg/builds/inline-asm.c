/* Inline assembly with a memory clobber, a fixed register, or a jump.  */
/* { dg-do run } */

#include "support/pressure.h"

#if defined __s390x__
#define STORE_WORD "stg %0,0(%1)"
#define ADDRESS "a"
#define JUMP "j %l[away]"
#define REGISTER "r3"
#define DOUBLE_IT "agr %%r3,%%r3"
#elif defined __aarch64__
#define STORE_WORD "str %0,[%1]"
#define ADDRESS "r"
#define JUMP "b %l[away]"
#define REGISTER "x3"
#define DOUBLE_IT "add x3,x3,x3"
#elif defined __riscv
#define STORE_WORD "sd %0,0(%1)"
#define ADDRESS "r"
#define JUMP "j %l[away]"
#define REGISTER "a3"
#define DOUBLE_IT "add a3,a3,a3"
#else
#define STORE_WORD "movq %0,(%1)"
#define ADDRESS "r"
#define JUMP "jmp %l[away]"
#define REGISTER "rcx"
#define DOUBLE_IT "addq %%rcx,%%rcx"
#endif

#define ERASE(n) asm volatile (STORE_WORD : : "r" (0ULL), ADDRESS (&cells[SLOT (n)]) : "memory");

__attribute__ ((noipa)) u64
clobbers_memory (void)
{
  u64 sum = 0;
  EACH (LOAD) EACH (ERASE) EACH (FOLD)
  return sum + cells[7];
}

__attribute__ ((noipa)) u64
fixed_register (u64 x)
{
  u64 sum = 0;
  EACH (LOAD)
  register u64 fixed asm (REGISTER) = x;
  asm (DOUBLE_IT : "+r" (fixed) : : "cc");
  x = fixed;
  EACH (FOLD)
  return sum + x;
}

__attribute__ ((noipa)) u64
jumps (u64 value)
{
  u64 sum = 0;
  EACH (LOAD) EACH (STORE)
  asm goto (JUMP : "+r" (v10) : : : away);
  return 0;
away:
  EACH (FOLD)
  return sum;
}

int
main (void)
{
  fill (100);
  CHECK (fixed_register (21) == folded (100) + 42);
  CHECK (jumps (200) == folded (100) && is_filled (200));
  CHECK (clobbers_memory () == folded (200));
}
