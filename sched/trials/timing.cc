#include "sched/trials/timing.h"

#include <algorithm>

namespace snug::sched::trials
{
namespace
{

// Each sweep is one more iteration of every loop.  The first has no iteration
// before it, and the one in which the window fills up waits for the earlier
// ones too.  So the median of the last three counts.
constexpr int sweeps = 4;

// A core, and when each register and slot is ready.
class block_timer
{
public:
  block_timer (const core &cpu, int locations)
      : m_pipeline (cpu), m_ready (locations)
  {
  }

  // At the entry and after a call.
  void restart ()
  {
    std::fill (m_ready.begin (), m_ready.end (), 0);
    m_pipeline.restart ();
  }

  // A block lasts as long as the slower of its dispatch and its retirement.
  int64_t run (const timed_block &block)
  {
    int64_t dispatched = m_pipeline.dispatched (),
            retired = m_pipeline.retired ();
    for (const operation &next : block.operations)
      run (next);
    return std::max (m_pipeline.dispatched () - dispatched,
                     m_pipeline.reorders () ? m_pipeline.retired () - retired
                                            : 0);
  }

private:
  void run (const operation &next);

  pipeline m_pipeline;
  std::vector<int64_t> m_ready;
};

void
block_timer::run (const operation &next)
{
  int64_t ready = 0;
  for (int location : next.reads)
    ready = std::max (ready, m_ready[location]);
  int64_t start
      = m_pipeline.run (next.unit, ready, next.latency, next.takes_slot);
  for (int location : next.writes)
    m_ready[location] = start + int64_t{ next.latency } * ticks_per_cycle;
  if (next.is_call)
    restart ();
}

} // namespace

std::vector<int64_t>
time_blocks (const std::vector<timed_block> &blocks, const core &cpu,
             int locations)
{
  const block_timer idle (cpu, locations);
  std::vector<std::optional<block_timer>> after (blocks.size ());
  for (const timed_block &block : blocks)
    if (block.predecessor >= 0)
      after[block.predecessor] = idle;
  std::vector<std::array<int64_t, sweeps>> times (blocks.size ());
  block_timer state = idle;
  for (int sweep = 0; sweep < sweeps; sweep++)
    for (size_t b = 0; b < blocks.size (); b++)
      {
        int before = blocks[b].predecessor;
        state = before < 0 ? idle : *after[before];
        if (before < 0)
          state.restart ();
        times[b][sweep] = state.run (blocks[b]);
        if (after[b])
          after[b] = state;
      }
  std::vector<int64_t> ticks;
  for (std::array<int64_t, sweeps> &each : times)
    {
      std::sort (each.end () - 3, each.end ());
      ticks.push_back (each[sweeps - 2]);
    }
  return ticks;
}

} // namespace snug::sched::trials
