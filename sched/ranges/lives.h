// Where each value is referred to and where it is live.

#ifndef SNUG_SCHED_RANGES_LIVES_H
#define SNUG_SCHED_RANGES_LIVES_H

#include "sched/ranges/program.h"

namespace snug::sched::ranges
{

// Both lists are sorted.
struct life
{
  std::vector<int> instructions;
  // The blocks at whose exit it is live.
  std::vector<int> exits;

  bool leaves (int block) const;
};

std::vector<life> find_lives (const program &code, budget &steps);

// Gives one name to values that are copies of each other and never differ while
// both are live.  Their copies are left without references.  Returns the new
// name of each value.
std::vector<int> merge_copies (program &code, budget &steps);

} // namespace snug::sched::ranges

#endif
