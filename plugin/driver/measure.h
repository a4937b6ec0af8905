// Reads the figures of the current function from its RTL, after sched2.

#ifndef SNUG_PLUGIN_DRIVER_MEASURE_H
#define SNUG_PLUGIN_DRIVER_MEASURE_H

#include "plugin/compat.h"
#include "sched/trials/verdict.h"

namespace snug::driver
{

// Figures can be compared if they have the same HOTTEST, which is about the
// greatest count of a block.
sched::trials::measurement measure (profile_count hottest);

} // namespace snug::driver

#endif
