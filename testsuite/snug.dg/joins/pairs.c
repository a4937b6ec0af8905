/* { dg-do run } */
#include "pairs.h"
#include "hash.h"

__attribute__ ((noipa)) void visit (void *state) { hash++; }

__attribute__ ((optimize ("O1"))) int
main (void)
{
  static const unsigned char code[] = { 2, 3, 4, 1, 2, 2, 4, 3, 1, 3, 0 };
  long stack[16] = { 7, 8, 9 };
  struct frame f = { stack, stack + 3 };
  struct state s = { 11, 13 };
  struct point p = { 1, 2 };
  threaded (&f, code), note (stack, sizeof stack), NOTE (f.hi - f.lo);
  turtle (&p, code), NOTE (p);
  for (const unsigned char *pc = code; pc != code + sizeof code; pc++)
    counters (&s, pc), switched (&s, pc), by_hand (&s, pc), two_ways (&s, pc), NOTE (s);
  RETURN_HASH (0xb1efd5d8a10a5e01, 0x9fed34bb3ed24385);
}

/* RVV has no instruction that packs two words.  */
/* { dg-final { if {![istarget riscv*-*-*]} {before-gcc 15 {scan-dump snug_joins {the two elements of r\d+ stay apart}}} } } */
/* { dg-final { if {[istarget x86_64-*-*]} {before-gcc 15 {improves-to {\t(movhlps|unpckhpd|punpcklqdq|unpcklpd)} 5}} } } */
/* { dg-final { same-with-debug-info } } */
