#include "sched/ranges/estimate.h"

#include "sched/ranges/recurrences.h"
#include "sched/ranges/saves.h"

#include <algorithm>

namespace snug::sched::ranges
{
namespace
{

// LRA's inheritance reuses a reload if a register is free until the next use.
// That is likely within so many instructions.
constexpr int inheritance_distance = 4;

// Follows the values that are in memory through each block.
class reload_counter
{
public:
  explicit reload_counter (const program &code)
      : m_code (code), m_recurrences (code),
        m_last_reload (code.values.size (), none)
  {
  }

  // For one run of instruction AT.  MAY_FOLD is true until one of its operands
  // is in memory.
  int cost_of (int at, const reference &use, bool &may_fold)
  {
    const value &held = m_code.values[use.value];
    if (use.writes && held.is_rematerializable)
      return -held.load_cost;
    int &last = m_last_reload[use.value];
    bool is_inherited
        = last >= m_code.blocks[m_code.instructions[at].block].first
          && at - last <= inheritance_distance;
    int delay
        = (use.reads && !is_inherited)
          * m_recurrences.delay (m_code.instructions[at].block, use.value);
    if (use.memory_cost != none && !(is_inherited && !use.writes) && may_fold)
      {
        may_fold = false;
        return use.memory_cost + delay;
      }
    last = at;
    return (use.reads && !is_inherited) * held.load_cost + delay
           + use.writes * store_cost;
  }

private:
  const program &m_code;
  recurrences m_recurrences;
  std::vector<int> m_last_reload;
};

} // namespace

costs
cost_of_assignment (const program &code, const std::vector<int> &registers)
{
  reload_counter reloads (code);
  std::vector<block_usage> usage (code.blocks.size ());
  budget steps (INT64_MAX);
  std::vector<life> lives = find_lives (code, steps);
  for (size_t value = 0; value < registers.size (); value++)
    {
      auto add = [&] (int b)
        {
          if (int reg = registers[value]; reg >= 0)
            usage[b].registers |= only (reg);
          else if (reg == none && !code.values[value].is_rematerializable)
            usage[b].has_slots = true;
        };
      for (int at : lives[value].instructions)
        add (code.instructions[at].block);
      std::for_each (lives[value].exits.begin (), lives[value].exits.end (),
                     add);
    }
  costs total;
  for (int at = 0; at < int (code.instructions.size ()); at++)
    {
      const instruction &insn = code.instructions[at];
      int64_t frequency = code.blocks[insn.block].frequency;
      bool may_fold = true;
      for (const reference &use : insn.references)
        if (use.value >= int (registers.size ()))
          continue;
        else if (int reg = registers[use.value];
                 reg == none || (reg == other_bank && !insn.is_memory_move))
          total.spills += frequency * reloads.cost_of (at, use, may_fold);
      for (const hint &next : insn.hints)
        if (int own = registers[next.value],
            wanted = next.other == none ? next.reg : registers[next.other];
            own >= 0 && wanted >= 0 && own != wanted)
          total.copies += frequency * next.cost;
    }
  total.spills += cost_of_saving (code, usage);
  return total;
}

} // namespace snug::sched::ranges
