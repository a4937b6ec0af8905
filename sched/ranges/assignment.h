// Gives a register to each piece that is to have one.

#ifndef SNUG_SCHED_RANGES_ASSIGNMENT_H
#define SNUG_SCHED_RANGES_ASSIGNMENT_H

#include "sched/ranges/saves.h"

namespace snug::sched::ranges
{

// It may cut pieces, and spill more of them.  Returns false if an
// instruction is left without its registers.
bool assign_registers (layout &all, const save_regions &saves, budget &steps);

} // namespace snug::sched::ranges

#endif
