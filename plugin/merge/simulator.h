// Counts the cycles that a region takes on one pipeline.

#ifndef SNUG_PLUGIN_MERGE_SIMULATOR_H
#define SNUG_PLUGIN_MERGE_SIMULATOR_H

#include "plugin/merge/region.h"

#include <algorithm>

namespace snug::merge
{

// Ways to fill in what is not known about an in-order pipeline.
enum class outlook
{
  // As LLVM's models have it: results are written in order, and only the first
  // register of a group is waited for.  An integer operation never takes the
  // one pipe that the next instruction needs.
  lucky,
  // The same, but it always takes that pipe.
  unlucky,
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
    bool after_integer = false;
    int last_result = 0;
    int vector_start = 0;
    std::array<int, size_t (unit::count)> unit_free = {};
    // When each operation's latest result is ready.
    std::array<int, max_region_ops> done = {};
  };

  simulator (const region &code, const pipeline &pipe, int merge_stage,
             outlook view);

  const pipeline &pipe () const { return *m_pipe; }
  int latency (int op) const { return m_steps[op].latency; }

  // The first cycle in which OP can start, not counting false reads.
  int start (const state &now, int op) const;
  void issue (state &now, int op, int cycle) const;

  // Cycles for one pass through ORDER, not counting false reads: in a steady
  // state for a loop, and until the last result otherwise.  It is quick, and
  // can be a cycle off.
  int estimate (const std::vector<int> &order) const;
  // No order takes fewer cycles than this.
  int lower_bound () const { return m_lower_bound; }

  struct verdict
  {
    // For PASSES passes, one after the other.
    int repeated;
    // For one pass through an empty pipeline.
    int once;
    // For one pass behind an instruction that is still running.
    int crowded;
    // Falls when any chain gets shorter, not just the longest.
    int all_chains;
  };
  static constexpr int passes = 2;
  verdict measure (const std::vector<int> &order, const plan &names,
                   bool agnostic_reads) const;

private:
  struct input
  {
    int writer;
    // How many cycles after the start the operand is read.
    int delay;
  };
  struct step
  {
    int latency, occupancy, where;
    int first_input, last_input;
    bool is_vector, is_vsetvl, is_integer, needs_one_pipe;
  };

  int inputs_ready (const state &now, const step &next) const;

  const region *m_code;
  const pipeline *m_pipe;
  int m_merge_stage;
  bool m_ordered_results;
  int m_lower_bound;
  std::vector<step> m_steps;
  std::vector<input> m_inputs;
};

inline int
simulator::inputs_ready (const state &now, const step &next) const
{
  int cycle = 0;
  for (int i = next.first_input; i < next.last_input; i++)
    cycle = std::max (cycle, now.done[m_inputs[i].writer] - m_inputs[i].delay);
  return cycle;
}

inline int
simulator::start (const state &now, int op) const
{
  const step &next = m_steps[op];
  int cycle = now.cycle + (now.issued == m_pipe->width || (now.after_integer && next.needs_one_pipe));
  cycle = std::max (cycle, now.last_result - next.latency);
  cycle = std::max (cycle, now.unit_free[next.where]);
  if (next.is_vector)
    cycle = std::max (cycle, now.vector_start);
  return std::max (cycle, inputs_ready (now, next));
}

inline void
simulator::issue (state &now, int op, int cycle) const
{
  const step &next = m_steps[op];
  now.issued = cycle == now.cycle ? now.issued + 1 : 1;
  now.cycle = cycle;
  now.after_integer = next.is_integer;
  now.done[op] = cycle + next.latency;
  if (m_ordered_results)
    now.last_result = now.done[op];
  if (next.where != int (unit::any))
    now.unit_free[next.where] = cycle + next.occupancy;
  if (next.is_vector)
    now.vector_start = cycle + (m_pipe->vectors_per_cycle == 1);
  else if (next.is_vsetvl)
    now.vector_start = now.done[op];
}

} // namespace snug::merge

#endif
