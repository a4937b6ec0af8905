// The lane allocator never spills, so one vector that lives across a call would
// cost it the whole region.  IRA would spill that vector too.

#ifndef SNUG_PLUGIN_VECTOR_LANES_CALLS_H
#define SNUG_PLUGIN_VECTOR_LANES_CALLS_H

#include "plugin/rtl/transaction.h"

namespace snug::lanes
{

// Stores each such vector before the call, and loads it after.  Returns false
// if there is none, if that costs too much, or if one cannot take a frame
// address with an offset.
bool spill_around_calls (rtl::transaction &change);

} // namespace snug::lanes

#endif
