// Stands in for the merge pass in a GCC that is too old for it.

#include "plugin/absent-pass.h"
#include "plugin/merge/merge.h"

void
snug::merge::register_passes ()
{
  absent_pass::stand_in ("merge", "snug_merge");
}
