/* Values live across setjmp, a non-local goto and alloca.  */
/* { dg-do run } */

#include "support/pressure.h"
#include <setjmp.h>

static jmp_buf context;

__attribute__ ((noipa)) void leave (void) { longjmp (context, 1); }
__attribute__ ((noipa)) void use (void *place) {}

__attribute__ ((noipa)) u64
returns_twice (u64 value)
{
  EACH (LOAD)
  if (!setjmp (context))
    {
      EACH (STORE)
      leave ();
    }
  u64 sum = 0;
  EACH (FOLD)
  return sum;
}

__attribute__ ((noipa)) u64
non_local (u64 value, int size)
{
  __label__ out;
  __attribute__ ((noipa)) void escape (void) { goto out; }
  EACH (LOAD)
  use (__builtin_memset (__builtin_alloca (size), 0, size));
  EACH (STORE)
  escape ();
  return 0;
out:;
  u64 sum = 0;
  EACH (FOLD)
  return sum;
}

int
main (void)
{
  fill (100);
  CHECK (returns_twice (200) == folded (100) && is_filled (200));
  CHECK (non_local (300, 500) == folded (200) && is_filled (300));
}
