// Orders that need no model of the machine.

#ifndef SNUG_SCHED_ORDER_BASIC_ORDERS_H
#define SNUG_SCHED_ORDER_BASIC_ORDERS_H

#include "sched/random.h"
#include "sched/region.h"

namespace snug::sched
{

// The order that the compiler has now.
order current_order (const region &block);

// The order from before any scheduling, as far as the edges still allow it.
order input_order (const region &block);

// Any legal order.
order random_order (const region &block, random_source &random);

// Computes each operand just before its first user, the most demanding operand
// first, as Sethi and Ullman do for trees.  The last nodes keep their order in
// GUIDE.
order depth_first_order (const region &block, const order &guide);

} // namespace snug::sched

#endif
