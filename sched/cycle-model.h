// Predicts how long an order takes, without its spill code.

#ifndef SNUG_SCHED_CYCLE_MODEL_H
#define SNUG_SCHED_CYCLE_MODEL_H

#include "sched/region.h"

namespace snug::sched
{

// Feeds nodes through the region's core.  Times are in cost units.
class pipeline
{
public:
  explicit pipeline (const region &block);

  // When the core could take node N, if it came next.
  long dispatch_time () const;
  // When the operands of node N are ready.  Its predecessors must be issued.
  long ready_time (int n) const { return m_ready[n]; }
  void issue (int n);
  // When everything issued so far has finished.
  long elapsed () const;

private:
  const region &m_block;
  std::vector<long> m_ready;
  // When each instruction so far left the window.
  std::vector<long> m_retired;
  std::array<long, pipe_count> m_pipe_free{};
  long m_clock = 0;
};

long estimate_cycles (const region &block, const order &sequence);

} // namespace snug::sched

#endif
