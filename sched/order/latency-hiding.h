// Spends spare registers on hiding latency.

#ifndef SNUG_SCHED_ORDER_LATENCY_HIDING_H
#define SNUG_SCHED_ORDER_LATENCY_HIDING_H

#include "sched/pressure.h"

namespace snug::sched
{

struct fill_limits
{
  // How many usable registers a filler must leave free.  If negative, it may
  // cause spills.
  int reserve;
  // How many places ahead it may come from.
  int lookahead;
};

// Follows GUIDE, but fills each stall with a later node.  Variables marked in
// IN_MEMORY take no register.
order hide_latency (const region &block, const order_profile &guide,
                    const std::vector<char> &in_memory, fill_limits limits);

} // namespace snug::sched

#endif
