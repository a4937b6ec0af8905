// Predicts how long an order takes, without its spill code.

#ifndef SNUG_SCHED_CYCLE_MODEL_H
#define SNUG_SCHED_CYCLE_MODEL_H

#include "sched/region.h"

namespace snug::sched
{

// Feeds nodes through a core.  Times are in cost units.
class pipeline
{
public:
  pipeline (const region &block, const core &machine);

  // When the core could take node N, if it came next.
  long dispatch_time () const;
  // When node N has its operands and a pipe.  Its predecessors must be issued.
  long start_time (int n) const
  {
    return std::max (m_ready[n], m_pipe_free[m_block.nodes[n].unit]);
  }
  void issue (int n);
  // When everything issued so far has finished.
  long elapsed () const;

private:
  const region &m_block;
  core m_machine;
  std::vector<long> m_ready;
  // When each instruction so far left the window.
  std::vector<long> m_retired;
  std::array<long, pipe_count> m_pipe_free{};
  long m_clock = 0;
};

long estimate_cycles (const region &block, const order &sequence);

} // namespace snug::sched

#endif
