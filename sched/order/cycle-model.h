// Predicts how long an order takes.

#ifndef SNUG_SCHED_ORDER_CYCLE_MODEL_H
#define SNUG_SCHED_ORDER_CYCLE_MODEL_H

#include "sched/pipeline.h"

namespace snug::sched
{

// The reloads before a node and the stores after it.
struct spill_code
{
  int reloads = 0;
  int stores = 0;
};

// Feeds the nodes of a region through a core.
class region_timer
{
public:
  region_timer (const region &block, const core &cpu)
      : m_block (block), m_pipeline (cpu), m_ready (block.nodes.size ())
  {
  }

  // When node N would start, if it came next.  Its predecessors must be issued.
  int64_t start_time (int n) const
  {
    return m_pipeline.start_time (m_block.nodes[n].unit, m_ready[n]);
  }
  void issue (int n, spill_code extra = {});
  // In cost units: when everything issued so far has finished.
  long elapsed () const
  {
    return m_pipeline.retired () * cost_unit / ticks_per_cycle;
  }

private:
  const region &m_block;
  pipeline m_pipeline;
  std::vector<int64_t> m_ready;
};

// In cost units.  AROUND is empty, or gives each node's spill code.  That only
// counts on a core that reorders, where it crowds the window.
long estimate_cycles (const region &block, const order &sequence,
                      const std::vector<spill_code> &around = {});

} // namespace snug::sched

#endif
