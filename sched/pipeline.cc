#include "sched/pipeline.h"

namespace snug::sched
{
namespace
{

// How long an instruction holds its place in the window without running.
constexpr int window_overhead = 2 * ticks_per_cycle;

} // namespace

int64_t
pipeline::run (std::optional<pipe> unit, int64_t ready, int latency,
               bool takes_slot)
{
  if (reorders () && takes_slot)
    m_dispatched = std::max (m_dispatched, m_window[m_oldest]);
  int64_t start = start_time (unit, ready);
  if (!reorders ())
    m_dispatched = start;
  // A core that reorders lets others use the pipe while this one waits.
  if (unit)
    m_pipe_free[*unit] = std::max (m_pipe_free[*unit], m_dispatched)
                         + ticks_per_cycle / m_cpu.pipes[*unit];
  m_retired
      = std::max (m_retired, start + int64_t{ latency } * ticks_per_cycle);
  if (!takes_slot)
    return start;
  m_dispatched += ticks_per_cycle / m_cpu.issue_width;
  if (reorders ())
    {
      m_window[m_oldest] = m_retired + window_overhead;
      m_oldest = m_oldest + 1 < m_window.size () ? m_oldest + 1 : 0;
    }
  return start;
}

void
pipeline::restart ()
{
  std::fill (m_window.begin (), m_window.end (), 0);
  m_pipe_free = {};
  m_retired = m_dispatched
              + int64_t{ m_cpu.window } * ticks_per_cycle / m_cpu.issue_width;
}

} // namespace snug::sched
