#include "sched/order/cycle-model.h"

namespace snug::sched
{

void
region_timer::issue (int n, spill_code extra)
{
  constexpr int reload_latency = 4;
  const node &item = m_block.nodes[n];
  auto after = [] (int64_t start, int latency)
    { return start + int64_t{ latency } * ticks_per_cycle; };
  int64_t start = m_pipeline.start_time ({}, m_ready[n]);
  for (int i = 0; i < extra.reloads; i++)
    start = std::max (start,
                      after (m_pipeline.run (memory_pipe, 0, reload_latency),
                             reload_latency));
  for (int i = 0; i < item.size; i++)
    start = m_pipeline.run (item.unit, start, item.latency);
  for (int i = 0; i < extra.stores; i++)
    m_pipeline.run (memory_pipe, after (start, item.latency), 1);
  for (const edge &succ : item.succs)
    if (succ.data)
      m_ready[succ.node]
          = std::max (m_ready[succ.node], after (start, succ.latency));
}

long
estimate_cycles (const region &block, const order &sequence,
                 const std::vector<spill_code> &around)
{
  region_timer timer (block, block.cpu);
  bool counts_spills = block.cpu.window > 0 && !around.empty ();
  for (int n : sequence)
    timer.issue (n, counts_spills ? around[n] : spill_code{});
  return timer.elapsed ();
}

} // namespace snug::sched
