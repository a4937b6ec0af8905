#include "sched/cycle-model.h"

#include <algorithm>

namespace snug::sched
{

pipeline::pipeline (const region &block, const core &machine)
    : m_block (block), m_machine (machine), m_ready (block.nodes.size ())
{
  m_retired.reserve (block.nodes.size ());
}

long
pipeline::dispatch_time () const
{
  size_t window = m_machine.window;
  if (window == 0 || m_retired.size () < window)
    return m_clock;
  return std::max (m_clock, m_retired[m_retired.size () - window]);
}

void
pipeline::issue (int n)
{
  const core &machine = m_machine;
  const node &item = m_block.nodes[n];
  long dispatched = dispatch_time ();
  long start = std::max (dispatched, m_ready[n]);
  if (item.size > 0)
    {
      // Out of order, a node that waits for operands lets later ones have its
      // pipe, so only the pipe's throughput is charged.
      long &pipe_free = m_pipe_free[item.unit];
      start = std::max (start, pipe_free);
      long front = machine.window ? dispatched : start;
      pipe_free = std::max (pipe_free, front)
                  + item.size * cost_unit / machine.pipes[item.unit];
      m_clock = front + item.size * cost_unit / machine.issue_width;
      m_retired.push_back (
          std::max (elapsed (), start + item.latency * cost_unit));
    }
  for (const edge &succ : item.succs)
    if (succ.data)
      m_ready[succ.node]
          = std::max (m_ready[succ.node], start + succ.latency * cost_unit);
}

long
pipeline::elapsed () const
{
  return m_retired.empty () ? 0 : m_retired.back ();
}

long
estimate_cycles (const region &block, const order &sequence)
{
  pipeline model (block, block.machine);
  for (int n : sequence)
    model.issue (n);
  return model.elapsed ();
}

} // namespace snug::sched
