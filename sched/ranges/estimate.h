// Costs another allocator's result in the terms of a plan.

#ifndef SNUG_SCHED_RANGES_ESTIMATE_H
#define SNUG_SCHED_RANGES_ESTIMATE_H

#include "sched/ranges/program.h"

namespace snug::sched::ranges
{

// In REGISTERS, for a value that is in a register of another bank.
constexpr int other_bank = -2;

// What CODE costs if each value has its entry of REGISTERS for all its life, or
// is in memory if that is none.  Values beyond REGISTERS are free.  It leaves
// out what is saved around calls.
costs cost_of_assignment (const program &code,
                          const std::vector<int> &registers);

} // namespace snug::sched::ranges

#endif
