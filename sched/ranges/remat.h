// Works a value out again, in place of loading it, where the value that it was
// made from is in a register.

#ifndef SNUG_SCHED_RANGES_REMAT_H
#define SNUG_SCHED_RANGES_REMAT_H

#include "sched/ranges/plan.h"

namespace snug::sched::ranges
{

void rematerialize_operations (const program &code, allocation &chosen);

} // namespace snug::sched::ranges

#endif
