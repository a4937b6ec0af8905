// Checks an order against a region.  It shares no code with the strategies,
// and reads none of the fields that region::link derives.

#ifndef SNUG_SCHED_CHECKER_H
#define SNUG_SCHED_CHECKER_H

#include "sched/region.h"

namespace snug::sched
{

// Returns what is wrong with SEQUENCE, or "" if it is legal.
std::string check_order (const region &block, const order &sequence);

} // namespace snug::sched

#endif
