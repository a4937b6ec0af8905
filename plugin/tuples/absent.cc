// Before GCC 14 there is no lane allocator, and so no tuples pass.

#include "plugin/absent-pass.h"
#include "plugin/tuples/tuples.h"

void
snug::tuples::register_passes ()
{
  absent_pass::stand_in ("tuples", "snug_tuples");
}
