// Moves pieces to the registers where they save copies: those of arguments,
// results, tied operands and joins, and those that splitting has added.

#ifndef SNUG_SCHED_RANGES_COALESCING_H
#define SNUG_SCHED_RANGES_COALESCING_H

#include "sched/ranges/register-file.h"

namespace snug::sched::ranges
{

// ORDER has the pieces, the hottest first.  The assignment is valid at each
// step, so this may stop early.
void coalesce (const layout &all, register_file &file,
               const std::vector<int> &order, budget &steps);

} // namespace snug::sched::ranges

#endif
