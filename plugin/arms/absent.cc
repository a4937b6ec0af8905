// Stands in for the arms pass in a GCC that is too old for the lane allocator.

#include "plugin/absent-pass.h"
#include "plugin/arms/arms.h"

void
snug::arms::register_passes ()
{
  absent_pass::stand_in ("arms", "snug_arms");
}
