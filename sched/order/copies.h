// Two-address instructions overwrite an operand.  If that one is still needed
// afterwards, the allocator has to copy it first.

#ifndef SNUG_SCHED_ORDER_COPIES_H
#define SNUG_SCHED_ORDER_COPIES_H

#include "sched/pressure.h"

namespace snug::sched
{

int count_copies (const region &block, const order_profile &profile);

// START, with the last reader of an operand moved above the node that
// overwrites it, where the two are close and nothing else has to move.
order avoid_copies (const region &block, const order_profile &start);

} // namespace snug::sched

#endif
