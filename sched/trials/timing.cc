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

class pipeline
{
public:
  pipeline (const core &machine, int locations)
      : m_machine (&machine), m_ready (locations), m_window (machine.window)
  {
  }

  void restart ();

  // A block lasts as long as the slower of its dispatch and its retirement.
  int64_t run (const timed_block &block)
  {
    int64_t dispatched = m_dispatched, retired = m_retired;
    for (const operation &next : block.operations)
      run (next);
    return std::max (m_dispatched - dispatched,
                     reorders () ? m_retired - retired : 0);
  }

private:
  bool reorders () const { return !m_window.empty (); }
  void run (const operation &next);

  const core *m_machine;
  std::vector<int64_t> m_ready;
  std::array<int64_t, pipe_count> m_pipe_free{};
  // A ring of the times at which the latest instructions retire.
  std::vector<int64_t> m_window;
  size_t m_oldest = 0;
  int64_t m_dispatched = 0, m_retired = 0;
};

// At the entry and after a call.  A chain that fits the window overlaps with
// the other function's work.
void
pipeline::restart ()
{
  std::fill (m_ready.begin (), m_ready.end (), 0);
  std::fill (m_window.begin (), m_window.end (), 0);
  m_pipe_free = {};
  m_retired = m_dispatched
              + int64_t{ m_machine->window } * ticks_per_cycle
                    / m_machine->issue_width;
}

void
pipeline::run (const operation &next)
{
  if (reorders () && next.takes_slot)
    m_dispatched = std::max (m_dispatched, m_window[m_oldest]);
  int64_t start = m_dispatched;
  for (int location : next.reads)
    start = std::max (start, m_ready[location]);
  if (next.unit)
    {
      // A core that reorders lets others use the pipe while this one waits.
      int64_t &free = m_pipe_free[*next.unit];
      start = std::max (start, free);
      free = (reorders () ? std::max (free, m_dispatched) : start)
             + ticks_per_cycle / m_machine->pipes[*next.unit];
    }
  if (!reorders ())
    m_dispatched = start;
  int64_t end = start + int64_t{ next.latency } * ticks_per_cycle;
  for (int location : next.writes)
    m_ready[location] = end;
  m_retired = std::max (m_retired, end);
  if (!next.takes_slot)
    return;
  m_dispatched += ticks_per_cycle / m_machine->issue_width;
  if (reorders ())
    {
      m_window[m_oldest] = m_retired;
      m_oldest = (m_oldest + 1) % m_window.size ();
    }
  if (next.is_call)
    restart ();
}

} // namespace

std::vector<int64_t>
time_blocks (const std::vector<timed_block> &blocks, const core &machine,
             int locations)
{
  const pipeline idle (machine, locations);
  std::vector<std::optional<pipeline>> after (blocks.size ());
  for (const timed_block &block : blocks)
    if (block.predecessor >= 0)
      after[block.predecessor] = idle;
  std::vector<std::array<int64_t, sweeps>> times (blocks.size ());
  pipeline state = idle;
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
