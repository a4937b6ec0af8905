// Works a value out again, in place of loading it, where the value that it was
// made from is in a register.

#ifndef SNUG_SCHED_RANGES_REPEATS_H
#define SNUG_SCHED_RANGES_REPEATS_H

#include "sched/ranges/plan.h"

namespace snug::sched::ranges
{

void repeat_operations (const program &code, plan &chosen);

} // namespace snug::sched::ranges

#endif
