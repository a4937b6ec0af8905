// The model of a core: when its instructions start and finish.

#ifndef SNUG_SCHED_PIPELINE_H
#define SNUG_SCHED_PIPELINE_H

#include "sched/region.h"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace snug::sched
{

// Times are in ticks.  This is divisible by the usual issue widths.
constexpr int ticks_per_cycle = 120;

// Instructions are dispatched in order, at the core's width.  If the core has a
// window, those in it start as soon as they are ready and their pipe has room.
// Otherwise one that waits holds up the rest.
class pipeline
{
public:
  explicit pipeline (const core &cpu) : m_cpu (cpu), m_window (cpu.window) {}

  // When an instruction for UNIT whose inputs are READY then would start, if it
  // came next.  A branch takes no unit.
  int64_t start_time (std::optional<pipe> unit, int64_t ready) const
  {
    return std::max ({ m_dispatched, ready, unit ? m_pipe_free[*unit] : 0 });
  }
  // Runs it, and returns when it starts.  Only the first part of an instruction
  // TAKES_SLOT in the window.
  int64_t run (std::optional<pipe> unit, int64_t ready, int latency,
               bool takes_slot = true);
  // Starts afresh, as after a call.  A chain that fits the window overlaps with
  // the other function's work.
  void restart ();

  bool reorders () const { return !m_window.empty (); }
  int64_t dispatched () const { return m_dispatched; }
  // When all instructions so far have finished.
  int64_t retired () const { return m_retired; }

private:
  core m_cpu;
  std::array<int64_t, pipe_count> m_pipe_free{};
  // A ring of the times at which the latest instructions leave the window.
  std::vector<int64_t> m_window;
  size_t m_oldest = 0;
  int64_t m_dispatched = 0, m_retired = 0;
};

} // namespace snug::sched

#endif
