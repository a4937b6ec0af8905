// The handler needs the GOT's address, which the thrower has saved from %r12.
// { dg-do run }
// { dg-options "-fPIC -march=z16" }
#include "crowd.h"
__thread int counts[2];
__attribute__ ((noipa)) void fail () { throw 1; }
__attribute__ ((noipa)) u64 crowded (u64 h) { CROWD (fail ()); return h; }
int
main ()
{
  try
    {
      crowded (3);
    }
  catch (int i)
    {
      counts[i]++;
    }
  return counts[1] != 1;
}

// { dg-final { scan-dump snug_spare-registers {Function crowded .*\n+%r12 is free} } }
// { dg-final { scan-dump snug_spare-registers {Function main .*\n+%r12 stays} } }
