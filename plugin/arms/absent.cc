// For the compilers that the lane allocator does not serve.

#include "plugin/absent-pass.h"
#include "plugin/arms/arms.h"

void
snug::arms::register_passes (bool (*on_by_default) ())
{
  // Where the target wants the pass, only the version of GCC is in the way.
  if (on_by_default == always)
    absent_pass::stand_in ("arms", "snug_arms");
}
