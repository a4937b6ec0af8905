// Lowers the pressure of an order by small moves, each costed incrementally.

#ifndef SNUG_SCHED_ORDER_LOCAL_SEARCH_H
#define SNUG_SCHED_ORDER_LOCAL_SEARCH_H

#include "sched/random.h"
#include "sched/region.h"

namespace snug::sched
{

// Spends about STEPS steps, a step being one node passed over.  The variables
// marked in IN_MEMORY are taken to need no register between their uses.
order lower_pressure (const region &block, const order &start,
                      const std::vector<char> &in_memory, long steps,
                      random_source &random);

} // namespace snug::sched

#endif
