// Tells GCC's scheduler about the reads of merge operands.

#ifndef SNUG_PLUGIN_MERGE_HAIFA_H
#define SNUG_PLUGIN_MERGE_HAIFA_H

#include "plugin/compat.h"

namespace snug::merge
{

// From now on every run of the scheduler on FN, whichever pass starts it, sees
// the reads.  For other functions the hooks only call the back end's.
void feed_scheduler (function *fn);

} // namespace snug::merge

#endif
