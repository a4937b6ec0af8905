// If a value and its input are each written in one place, and neither is live
// on entry, then the input cannot change between the value's write and a read
// of it.

#include "sched/ranges/remat.h"

#include <algorithm>
#include <functional>

namespace snug::sched::ranges
{
namespace
{

// For each value, the one instruction that writes it before every read, or
// none.
std::vector<int>
find_definitions (const program &code, const allocation &chosen)
{
  std::vector<int> found (code.values.size (), none), writes (found.size ());
  for (int at = 0; at < int (code.instructions.size ()); at++)
    for (const reference &use : code.instructions[at].references)
      if (use.writes)
        found[use.value] = writes[use.value]++ == 0 ? at : none;
  for (int value = 0; value < int (found.size ()); value++)
    if (chosen.place_of (value, 0) != none)
      found[value] = none;
  return found;
}

// The other of the two references of INSN.
const reference &
input_of (const instruction &insn, int result)
{
  return insn.references[insn.references[0].value == result];
}

int
slot_after (const program &code, const patch &moves)
{
  return moves.edge == none ? 2 * (moves.before + moves.block) + 1
                            : code.entry_slot (code.edges[moves.edge].to);
}

int64_t
frequency_of (const program &code, const patch &moves)
{
  return moves.edge == none ? code.blocks[moves.block].frequency
                            : code.edges[moves.edge].frequency;
}

class rematerializer
{
public:
  rematerializer (const program &code, allocation &chosen)
      : m_code (code), m_plan (chosen),
        m_definitions (find_definitions (code, chosen)),
        m_is_rematerialized (code.values.size ()),
        m_is_input (m_is_rematerialized)
  {
  }
  void replace_loads ();
  void remove_stores ();

private:
  bool try_remat (move &load, int slot);

  const program &m_code;
  allocation &m_plan;
  std::vector<int> m_definitions;
  // No value is both, since an input has to be kept somewhere all along.
  std::vector<bool> m_is_rematerialized, m_is_input;
};

bool
rematerializer::try_remat (move &load, int slot)
{
  auto [value, reg] = m_plan.places[load.to];
  int at = m_definitions[value];
  if (m_plan.places[load.from].reg != none || at == none || m_is_input[value]
      || m_code.values[value].is_rematerializable)
    return false;
  const instruction &insn = m_code.instructions[at];
  if (!insn.is_cheap || insn.references.size () != 2
      || (insn.clobbers_flags && m_code.needs_flags[slot]))
    return false;
  const reference &input = input_of (insn, value);
  int from = m_plan.place_of (input.value, slot);
  if (from == none || m_plan.places[from].reg == none
      || m_definitions[input.value] == none || m_is_rematerialized[input.value]
      || !has (input.allowed, m_plan.places[from].reg)
      || !has (insn.find (value)->allowed, reg))
    return false;
  load = { load.to, from, at };
  m_is_rematerialized[value] = m_is_input[input.value] = true;
  return true;
}

void
rematerializer::replace_loads ()
{
  for (patch &next : m_plan.patches)
    {
      for (move &step : next.moves)
        if (try_remat (step, slot_after (m_code, next)))
          m_plan.cost.spills
              -= frequency_of (m_code, next) * (load_cost - copy_cost);
      // The input may only just have arrived.
      std::stable_partition (next.moves.begin (), next.moves.end (),
                             [] (const move &step)
                               { return step.remats == none; });
    }
}

void
rematerializer::remove_stores ()
{
  std::vector<bool> is_needed (m_plan.places.size (), true);
  std::transform (m_is_rematerialized.begin (), m_is_rematerialized.end (),
                  is_needed.begin (), std::logical_not ());
  for (const std::vector<int> &places : m_plan.operands)
    for (int place : places)
      is_needed[place] = true;
  for (const patch &next : m_plan.patches)
    for (const move &step : next.moves)
      is_needed[step.from] = true;
  for (patch &next : m_plan.patches)
    {
      auto end = std::remove_if (next.moves.begin (), next.moves.end (),
                                 [&] (const move &step)
                                   { return !is_needed[step.to]; });
      m_plan.cost.spills -= frequency_of (m_code, next) * store_cost
                            * (next.moves.end () - end);
      next.moves.erase (end, next.moves.end ());
    }
  m_plan.patches.erase (
      std::remove_if (m_plan.patches.begin (), m_plan.patches.end (),
                      [] (const patch &next) { return next.moves.empty (); }),
      m_plan.patches.end ());
}

} // namespace

void
rematerialize_operations (const program &code, allocation &chosen)
{
  rematerializer pass (code, chosen);
  pass.replace_loads ();
  pass.remove_stores ();
}

} // namespace snug::sched::ranges
