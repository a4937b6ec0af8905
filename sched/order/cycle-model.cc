#include "sched/order/cycle-model.h"

namespace snug::sched
{
namespace
{

constexpr int reload_latency = 4;
// The cycles that an instruction holds its place in the window without running.
constexpr int window_overhead = 2;

// A core that starts the oldest instructions that are ready.  Times are in
// cycles.
class window_pipeline
{
public:
  explicit window_pipeline (const core &machine) : m_machine (machine) {}

  // Returns when the next instruction starts.
  long run (pipe unit, long ready, int latency)
  {
    size_t window = m_machine.window, count = m_retired.size ();
    m_slot++;
    if (count >= window)
      m_slot = std::max (m_slot, (m_retired[count - window] + window_overhead)
                                     * m_machine.issue_width);
    size_t start = std::max (ready, m_slot / m_machine.issue_width);
    std::vector<int> &busy = m_busy[unit];
    while (start < busy.size () && busy[start] == m_machine.pipes[unit])
      start++;
    if (start >= busy.size ())
      busy.resize (2 * start + 1);
    busy[start]++;
    m_retired.push_back (std::max<long> (elapsed (), start + latency));
    return static_cast<long> (start);
  }

  long elapsed () const { return m_retired.empty () ? 0 : m_retired.back (); }

private:
  const core &m_machine;

  // The last dispatch slot that was taken.
  long m_slot = -1;
  // For each instruction so far, when it and all before it have finished.
  std::vector<long> m_retired;
  // For each kind of pipe, how many instructions start in each cycle.
  std::array<std::vector<int>, pipe_count> m_busy;
};

long
out_of_order_cycles (const region &block, const order &sequence,
                     const std::vector<spill_code> &around)
{
  window_pipeline model (block.machine);
  std::vector<long> ready (block.nodes.size ());
  for (int n : sequence)
    {
      const node &item = block.nodes[n];
      spill_code extra = around.empty () ? spill_code{} : around[n];
      long start = ready[n];
      for (int i = 0; i < extra.reloads; i++)
        start = std::max (start, model.run (memory_pipe, 0, reload_latency)
                                     + reload_latency);
      for (int i = 0; i < item.size; i++)
        start = model.run (item.unit, start, item.latency);
      for (int i = 0; i < extra.stores; i++)
        model.run (memory_pipe, start + item.latency, 1);
      for (const edge &succ : item.succs)
        if (succ.data)
          ready[succ.node] = std::max (ready[succ.node], start + succ.latency);
    }
  return model.elapsed ();
}

} // namespace

in_order_pipeline::in_order_pipeline (const region &block)
    : m_block (block), m_ready (block.nodes.size ())
{
}

void
in_order_pipeline::issue (int n)
{
  const core &machine = m_block.machine;
  const node &item = m_block.nodes[n];
  long start = std::max (m_clock, m_ready[n]);
  if (item.size > 0)
    {
      start = start_time (n);
      m_pipe_free[item.unit]
          = start + item.size * cost_unit / machine.pipes[item.unit];
      m_clock = start + item.size * cost_unit / machine.issue_width;
      m_elapsed = std::max (m_elapsed, start + item.latency * cost_unit);
    }
  for (const edge &succ : item.succs)
    if (succ.data)
      m_ready[succ.node]
          = std::max (m_ready[succ.node], start + succ.latency * cost_unit);
}

long
estimate_cycles (const region &block, const order &sequence,
                 const std::vector<spill_code> &around)
{
  if (block.machine.window > 0)
    return out_of_order_cycles (block, sequence, around) * cost_unit;
  in_order_pipeline model (block);
  for (int n : sequence)
    model.issue (n);
  return model.elapsed ();
}

} // namespace snug::sched
