/* Crowded functions that reach symbols in every way.  */
#include "../crowd.h"
extern char outside[], other[];
extern u64 callback (u64);
static char inside[64] = { 1, 2, 3, 4, 5, 6, 7, 8 };
__thread u64 general = 5;
__thread u64 initial __attribute__ ((tls_model ("initial-exec"))) = 7;

TWICE (symbols, (u64 h)
{
  for (int n = 0; n < 9; n++)
    {
      CROWD (h = callback (h + (u64) outside) + (char) (u64) other + (int) (u64) outside);
      switch (h % 6)
        {
        case 0: h += inside[n]; break;
        case 1: h ^= (u64) (inside + 3); break;
        case 2: h *= (unsigned short) (u64) other; break;
        case 3: h += outside[n]; break;
        case 4: h -= (u64) callback; break;
        }
    }
  return callback (h);
})

TWICE (initial_exec, (u64 h) { CROWD (h += callback (initial)); return h + initial; })

/* The GOT's address has to survive the call.  */
TWICE (global_dynamic, (u64 h) { h = symbols (h); return h + general; })

TWICE (jump, (u64 h)
{
  __label__ out;
  __attribute__ ((noinline)) void leave (void) { goto out; }
  __attribute__ ((noinline)) u64 crowded (u64 h) { CROWD (if (h) leave ()); return h; }
  return crowded (h);
out:
  return general;
})

/* With no GOT pointer, LRA takes the low bytes of a symbol's address straight
   from the end of its GOT entry.  */
TWICE (address_parts, (u64 h)
{
  volatile int word = 0;
  volatile short half;
  for (int n = 0; n < 9; n++)
    CROWD (h = callback (h + (u64) outside); word += (int) (u64) outside;
           half = (u64) outside; h += (unsigned) (u64) outside)
  return h + word + half;
})
