// Values live into a handler, from a call that throws and from a load that does.
// { dg-do run }
// { dg-options "-fnon-call-exceptions" }

#include "support/pressure.h"
#include <signal.h>

static int destroyed;
struct guard { ~guard () { destroyed++; } };

__attribute__ ((noipa)) void raise_error (int) { throw 7; }

template <bool by_call>
__attribute__ ((noipa)) u64
catches (u64 value, volatile int *nowhere)
{
  u64 sum = 0;
  EACH (LOAD)
  try
    {
      guard local;
      EACH (STORE)
      by_call ? raise_error (0) : (void) (sum = *nowhere);
      cells[0] = v10 = 0;
    }
  catch (int)
    {
      EACH (FOLD)
    }
  return sum;
}

template u64 catches<false> (u64, volatile int *);

int
main ()
{
  signal (SIGSEGV, raise_error);
  fill (100);
  CHECK (catches<true> (200, nullptr) == folded (100) && is_filled (200));
  CHECK (destroyed == 1);
  // Under qemu, stock GCC's s390x program does not survive a throw from a signal handler either.
#ifndef __s390x__
  CHECK (catches<false> (300, nullptr) == folded (200) && is_filled (300));
  CHECK (destroyed == 2);
#endif
}
