// Counts the cycles that a region takes on one pipeline.

#ifndef SNUG_SCHED_RVV_SIMULATOR_H
#define SNUG_SCHED_RVV_SIMULATOR_H

#include "sched/rvv/region.h"

#include <algorithm>

namespace snug::sched::rvv
{

// Ways to fill in what is not known about an in-order pipeline.
enum class issue_model
{
  // As LLVM's models have it: results are written in order, and only the
  // registers that the assembly names as sources are waited for.  An integer
  // operation never takes the one pipe that the next instruction needs.
  best_case,
  // The same, but it always takes that pipe.
  worst_case,
  // Results come in any order, and every register is waited for.
  scoreboard
};

class simulator
{
public:
  // An in-order pipeline at some point of the code.
  struct state
  {
    int cycle = 0;
    int issued = 0;
    int last_result = 0;
  };
  // When each unit is free, and when each operation's latest result is ready.
  enum
  {
    vector_queue = int (unit::count),
    spare_pipe,
    nothing,
    first_result
  };
  using clocks = std::array<int, first_result + max_region_ops>;

  simulator (const region &code, const pipeline &pipe, int merge_stage,
             issue_model view);
  simulator (const simulator &) = delete;

  const pipeline &pipe () const { return *m_pipe; }
  int latency (int op) const { return m_steps[op].latency; }

  // The first cycle in which OP can start, not counting false reads.
  int start (const state &now, const clocks &ready, int op) const;
  void issue (state &now, clocks &ready, int op, int cycle) const;

  // Cycles for one pass through ORDER, not counting false reads: in a steady
  // state for a loop, and until the last result otherwise.  It is quick, and
  // can be a cycle off.
  int estimate (const std::vector<int> &order) const;
  // The cycles for which one pass takes the busiest unit, or all issue slots.
  int busiest_unit () const { return m_busiest_unit; }

  struct cycle_counts
  {
    // For PASSES passes, one after the other.
    int repeated;
    // For one pass through an empty pipeline.
    int once;
    // For one pass behind an instruction that is still running.
    int behind_stall;
    // Falls when any chain gets shorter, not just the longest.
    int all_chains;
  };
  // Two, as a steady state can alternate between two timings.
  static constexpr int passes = 2;
  cycle_counts measure (const std::vector<int> &order, const plan &change,
                        bool agnostic_reads) const;

private:
  struct input
  {
    int clock;
    // How many cycles after the start the operand is read.
    int delay;
  };
  struct step
  {
    int latency;
    // The unit, and for how long it is taken.
    int where, occupancy;
    // Another clock to wait for; another to set, and how far ahead.
    int waits_for = nothing, holds = nothing, held_for = 0;
    const input *first_input = nullptr, *last_input = nullptr;
  };

  step make_step (const op &next, issue_model view) const;
  void add_inputs (const op &next, const std::vector<int> &carried);
  static int inputs_ready (const clocks &ready, const step &next, int cycle);
  state run (state now, clocks &ready, const std::vector<int> &order) const;

  const region *m_code;
  const pipeline *m_pipe;
  int m_merge_stage;
  bool m_ordered_results;
  int m_busiest_unit;
  std::vector<step> m_steps;
  std::vector<input> m_inputs;
};

inline int
simulator::inputs_ready (const clocks &ready, const step &next, int cycle)
{
  for (const input *at = next.first_input; at != next.last_input; at++)
    cycle = std::max (cycle, ready[at->clock] - at->delay);
  return cycle;
}

inline int
simulator::start (const state &now, const clocks &ready, int op) const
{
  const step &next = m_steps[op];
  int cycle = now.cycle + (now.issued == m_pipe->width);
  cycle = std::max (cycle, now.last_result - next.latency);
  cycle = std::max (cycle, ready[next.where]);
  cycle = std::max (cycle, ready[next.waits_for]);
  return inputs_ready (ready, next, cycle);
}

inline void
simulator::issue (state &now, clocks &ready, int op, int cycle) const
{
  const step &next = m_steps[op];
  now.issued = cycle == now.cycle ? now.issued + 1 : 1;
  now.cycle = cycle;
  if (m_ordered_results)
    now.last_result = cycle + next.latency;
  ready[first_result + op] = cycle + next.latency;
  ready[next.where] = cycle + next.occupancy;
  ready[next.holds] = cycle + next.held_for;
}

} // namespace snug::sched::rvv

#endif
