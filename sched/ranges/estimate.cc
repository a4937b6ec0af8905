#include "sched/ranges/estimate.h"

#include <cstdlib>

namespace snug::sched::ranges
{
namespace
{

// LRA's inheritance reuses a reload if a register is free until the next use.
// That is likely within so many instructions.
const int inheritance_distance = getenv ("INH") ? atoi (getenv ("INH")) : 4;

// Follows the values that are in memory through each block.
class reload_counter
{
public:
  explicit reload_counter (const program &code)
      : m_code (code), m_last_reload (code.values.size (), none)
  {
  }

  // For one run of instruction AT.  MAY_FOLD is true until one of its operands
  // is in memory.
  int cost_of (int at, const reference &use, bool &may_fold)
  {
    const value &held = m_code.values[use.value];
    if (use.writes && held.is_repeatable)
      return -held.load_cost;
    int &last = m_last_reload[use.value];
    bool is_inherited = last >= m_code.blocks[m_code.instructions[at].block].first
                        && at - last <= inheritance_distance;
    if (use.home_cost != none && !(is_inherited && !use.writes) && may_fold)
      {
        may_fold = false;
        return use.home_cost;
      }
    last = at;
    return (use.reads && !is_inherited) * held.load_cost + use.writes * store_cost;
  }

private:
  const program &m_code;
  std::vector<int> m_last_reload;
};

} // namespace

int64_t
cost_of_assignment (const program &code, const std::vector<int> &registers)
{
  reload_counter reloads (code);
  register_set used = 0;
  int64_t total = 0;
  for (int at = 0; at < int (code.instructions.size ()); at++)
    {
      const instruction &insn = code.instructions[at];
      int cost = 0;
      bool may_fold = true;
      for (const reference &use : insn.references)
        if (use.value >= int (registers.size ()))
          continue;
        else if (registers[use.value] == none)
          cost += reloads.cost_of (at, use, may_fold);
        else
          used |= register_set{ 1 } << registers[use.value];
      for (const wish &next : insn.wishes)
        if (int own = next.value < int (registers.size ()) ? registers[next.value] : none,
            wanted = next.other == none ? next.reg : registers[next.other];
            own != none && wanted != none && own != wanted)
          cost += next.cost;
      total += cost * code.blocks[insn.block].frequency;
    }
  return total + code.cost_of_saving (used);
}

} // namespace snug::sched::ranges
