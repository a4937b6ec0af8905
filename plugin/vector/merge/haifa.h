// Tells GCC's scheduler about the reads of merge operands.

#ifndef SNUG_PLUGIN_VECTOR_MERGE_HAIFA_H
#define SNUG_PLUGIN_VECTOR_MERGE_HAIFA_H

#include "plugin/compat.h"

namespace snug::merge
{

// From now on every run of the scheduler on the current function, whichever
// pass starts it, sees the reads.
void feed_scheduler ();

} // namespace snug::merge

#endif
