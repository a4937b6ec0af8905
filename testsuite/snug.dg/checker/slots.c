/* For checker.exp: LRA's spill slots.  */
#include <setjmp.h>
#include "../builds/support/pressure.h"

void opaque (void);
#define PASS(n) opaque_value (v##n);
void opaque_value (u64);
#define SPILLS { EACH (LOAD) opaque (); EACH (PASS) }

void lose_spill (void) /* holds .* on entry, not|holds no defined value */
SPILLS

void repeat_spill (void) /* committed */
SPILLS

void reload_stale_register (void) /* holds .*, not bytes 0 to 7 of a result of insn */
SPILLS

void reload_other_slot (void) /* holds bytes 0 to 7 of a result of insn \d+, not bytes 0 to 7 of a result */
SPILLS

u64 lose_spill__setjmp (jmp_buf place, u64 a) /* it has gone, but a longjmp may need its slot */
{
  if (!setjmp (place))
    opaque ();
  return a;
}
