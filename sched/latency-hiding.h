// Spends spare registers on hiding latency.

#ifndef SNUG_SCHED_LATENCY_HIDING_H
#define SNUG_SCHED_LATENCY_HIDING_H

#include "sched/region.h"

namespace snug::sched
{

// Follows GUIDE, but fills each stall with a later node if that leaves at least
// RESERVE registers free.  Variables marked in IN_MEMORY take no register.
order hide_latency (const region &block, const order &guide,
                    const std::vector<char> &in_memory, int reserve);

} // namespace snug::sched

#endif
