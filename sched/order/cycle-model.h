// Predicts how long an order takes.

#ifndef SNUG_SCHED_ORDER_CYCLE_MODEL_H
#define SNUG_SCHED_ORDER_CYCLE_MODEL_H

#include "sched/region.h"

#include <algorithm>

namespace snug::sched
{

// Feeds nodes through a core that does not reorder them.  Times are in cost
// units.
class in_order_pipeline
{
public:
  explicit in_order_pipeline (const region &block);

  // When node N would start, if it came next.  Its predecessors must be issued.
  long start_time (int n) const
  {
    return std::max (
        { m_clock, m_ready[n], m_pipe_free[m_block.nodes[n].unit] });
  }
  void issue (int n);
  // When everything issued so far has finished.
  long elapsed () const { return m_elapsed; }

private:
  const region &m_block;
  std::vector<long> m_ready;
  std::array<long, pipe_count> m_pipe_free{};
  long m_clock = 0;
  long m_elapsed = 0;
};

// The reloads before a node and the stores after it.
struct spill_code
{
  int reloads = 0;
  int stores = 0;
};

// In cost units.  AROUND is empty, or gives each node's spill code.  That only
// counts on a core that reorders, where it crowds the window.
long estimate_cycles (const region &block, const order &sequence,
                      const std::vector<spill_code> &around = {});

} // namespace snug::sched

#endif
