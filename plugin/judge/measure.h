// Reads the figures of the current function from its RTL, after sched2.

#ifndef SNUG_PLUGIN_JUDGE_MEASURE_H
#define SNUG_PLUGIN_JUDGE_MEASURE_H

#include "plugin/pressure/machine.h"
#include "sched/judge/verdict.h"

namespace snug::judge
{

// Figures can be compared if they have the same HOTTEST, which is about the
// greatest count of a block.
sched::judge::measurement measure (const machine &target,
                                   profile_count hottest);

} // namespace snug::judge

#endif
