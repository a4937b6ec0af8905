// A value that a loop computes from its own last result is on a recurrence.  If
// it is spilled, each iteration waits for the store to reach the load.

#ifndef SNUG_SCHED_RANGES_RECURRENCES_H
#define SNUG_SCHED_RANGES_RECURRENCES_H

#include "sched/ranges/program.h"

#include <map>

namespace snug::sched::ranges
{

class recurrences
{
public:
  explicit recurrences (const program &code);

  // What that wait adds to the cost of loading VALUE in BLOCK.
  int delay (int block, int value) const;

private:
  void add_loop (const program &code, const std::vector<int> &blocks);

  // For each block, the index of its hot loop in m_delays, or none.
  std::vector<int> m_loops;
  std::vector<std::map<int, int>> m_delays;
};

} // namespace snug::sched::ranges

#endif
