// List schedulers that follow a guiding order except where leaving it frees a
// register.

#ifndef SNUG_SCHED_ORDER_GREEDY_H
#define SNUG_SCHED_ORDER_GREEDY_H

#include "sched/region.h"

namespace snug::sched
{

// Moves each node that ends more values than it starts up to its operands.
order hoist_killers (const region &block, const order &guide);

// Moves each node that starts more values than it ends down to its first user.
order sink_starters (const region &block, const order &guide);

} // namespace snug::sched

#endif
