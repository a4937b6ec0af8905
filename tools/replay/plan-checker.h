// Checks an order against a region.  It shares no code with the strategies,
// and reads none of the fields that region::link derives.

#ifndef SNUG_TOOLS_REPLAY_PLAN_CHECKER_H
#define SNUG_TOOLS_REPLAY_PLAN_CHECKER_H

#include "sched/spill/remat.h"
#include "sched/spill/splits.h"

namespace snug::sched
{

// Returns what is wrong with SEQUENCE, or "" if it is legal.
std::string check_order (const region &block, const order &sequence);

// Likewise: with PLAN applied, does every node still read the same values?
std::string check_remats (const region &block, const remat_plan &plan);

// Does every user of a split value still get that value?
std::string check_splits (const region &block, const split_plan &plan,
                          const load_remat_limits &limits);

} // namespace snug::sched

#endif
