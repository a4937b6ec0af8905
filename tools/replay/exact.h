// Finds the order of a small region with the least total_excess.
//
// The spill model costs whole orders, so it cannot be minimized piece by
// piece.  The excess can, because the pressure at a point depends only on which
// nodes are above it.  An order without excess has no spills.

#ifndef SNUG_TOOLS_REPLAY_EXACT_H
#define SNUG_TOOLS_REPLAY_EXACT_H

#include "sched/pressure.h"

namespace snug::sched
{

// By how many registers LEVEL exceeds what the banks can hold, in all.
long excess_at (const region &block, const pressure &level);

// The sum of that over all points.
long total_excess (const region &block, const order &sequence);

constexpr int max_exact_nodes = 64;

struct exact_result
{
  order sequence;
  long excess;
  // False if the steps ran out first.  SEQUENCE is then the best one seen.
  bool optimal;
};

// No order of BLOCK has a smaller excess than this.
long excess_lower_bound (const region &block);

// Improves on KNOWN.  A step is one node tried at one place.
exact_result solve_exactly (const region &block, const order &known,
                            long steps);

} // namespace snug::sched

#endif
