// GCC saves a register in the prologue or, on some targets, at the start of
// each subtree of the dominator tree that uses it, whichever runs less often.
// One walk up that tree finds the cheapest way.  It can also weigh a third
// choice for a subtree: to do without the register, and spill.

#include "sched/ranges/saves.h"

#include "sched/ranges/placement.h"

#include <algorithm>
#include <functional>

namespace snug::sched::ranges
{
namespace
{

// A loss that outweighs any save.  Each block of a function can have it.
constexpr int64_t indispensable = min_cut::must / 16;

struct region
{
  std::vector<bool> blocks;
  // Of its saves.
  int64_t cost = 0;
};

class save_placer
{
public:
  // Unless IS_WRAPPED, the prologue is at the entry whatever the blocks say.
  save_placer (const program &code, bool is_wrapped)
      : m_code (code), m_is_wrapped (is_wrapped)
  {
  }
  int64_t prologues () const
  {
    return m_is_wrapped ? m_code.frame.prologues : m_code.frame.calls;
  }
  // LOSSES is what each block pays if it lacks the register.  A save below the
  // prologue costs EXTRA more.
  region place (const std::vector<int64_t> &losses, int extra) const;

private:
  bool has_frame (int b) const
  {
    return b != none && !(m_is_wrapped && m_code.blocks[b].is_frameless);
  }
  region place (std::vector<int64_t> losses, int extra, bool is_separate) const;

  const program &m_code;
  bool m_is_wrapped;
};

region
save_placer::place (std::vector<int64_t> losses, int extra,
                    bool is_separate) const
{
  int each = m_code.frame.save_cost;
  region result = { std::vector<bool> (m_code.blocks.size ()) };
  int64_t below_prologue = 0;
  for (auto b = m_code.order.rbegin (); b != m_code.order.rend (); ++b)
    if (const block &here = m_code.blocks[*b]; has_frame (*b))
      {
        int64_t price = here.entries * (each + extra);
        result.blocks[*b] = is_separate && price < losses[*b];
        (has_frame (here.dominator) ? losses[here.dominator] : below_prologue)
            += result.blocks[*b] ? price : losses[*b];
      }
  bool is_in_prologue = prologues () * each <= below_prologue;
  result.cost = is_in_prologue * prologues () * each;
  for (int b : m_code.order)
    if (const block &here = m_code.blocks[b]; is_in_prologue)
      result.blocks[b] = has_frame (b);
    else if (here.dominator != none && result.blocks[here.dominator])
      result.blocks[b] = true;
    else if (result.blocks[b])
      result.cost += here.entries * each;
  return result;
}

region
save_placer::place (const std::vector<int64_t> &losses, int extra) const
{
  region result = place (losses, extra, m_code.frame.saves_separately);
  // No save can go on a closed edge.
  auto is_border = [&] (const edge &next)
    {
      return !next.is_open
             && result.blocks[next.from] != result.blocks[next.to];
    };
  return std::any_of (m_code.edges.begin (), m_code.edges.end (), is_border)
             ? place (losses, extra, false)
             : result;
}

// The registers AMONG, in the groups that share a save.
std::vector<register_set>
groups_of (register_set among, const program &code)
{
  std::vector<register_set> groups;
  for (int reg = 0; reg < code.registers; reg++)
    if (has (among, reg))
      {
        if (groups.empty ()
            || count_of (groups.back ()) == code.frame.save_width)
          groups.push_back (0);
        groups.back () |= only (reg);
      }
  return groups;
}

// What each block would lose without its first saved register, its second, and
// so on.
class demand
{
public:
  demand (const layout &all, budget &steps);

  std::vector<std::vector<int64_t>> losses;

private:
  void add_pressure (int b);
  void add_value (int value, int64_t copies, budget &steps);
  void add_call (size_t call);

  const layout &m_all;
  const program &m_code;
  // The instructions that are calls, and how many come before each slot.
  std::vector<int> m_calls, m_calls_before;
  // For each of them, the shares of the values that cross it.
  std::vector<std::vector<int64_t>> m_shares;
};

demand::demand (const layout &all, budget &steps)
    : losses (count_of (all.code.frame.saved),
              std::vector<int64_t> (all.code.blocks.size ())),
      m_all (all), m_code (all.code)
{
  std::vector<int64_t> copies (m_code.values.size ());
  for (int at = 0; at < int (m_code.instructions.size ()); at++)
    {
      const instruction &insn = m_code.instructions[at];
      for (const hint &next : insn.hints)
        if (next.other == none)
          copies[next.value] += next.cost * m_code.blocks[insn.block].frequency;
      if (insn.is_call)
        {
          m_calls_before.resize (m_code.read_slot (at) + 2,
                                 int (m_calls.size ()));
          m_calls.push_back (at);
        }
    }
  m_calls_before.resize (m_code.slots () + 1, int (m_calls.size ()));
  m_shares.resize (m_calls.size ());
  for (int value = 0; value < int (copies.size ()); value++)
    add_value (value, copies[value], steps);
  for (size_t call = 0; call < m_calls.size (); call++)
    add_call (call);
  for (int b = 0; b < int (m_code.blocks.size ()); b++)
    add_pressure (b);
}

// The values are too many to cost one by one, so this errs towards saving.
void
demand::add_pressure (int b)
{
  int most = 0;
  for (int slot = m_code.entry_slot (b); slot <= m_code.exit_slot (b); slot++)
    if (m_calls_before[slot] == m_calls_before[slot + 1])
      most = std::max (most, m_all.excess (slot));
  for (int level = 0; level < std::min (most, int (losses.size ())); level++)
    losses[level][b]
        += m_code.blocks[b].frequency * 2 * (load_cost + store_cost);
}

// Shares what VALUE gains from a saved register among the calls that it
// crosses.  In one, it has to be copied from and to those that it has hints
// for.
void
demand::add_value (int value, int64_t copies, budget &steps)
{
  auto calls_in = [&] (const piece &part)
    {
      return std::pair (m_calls_before[part.first], m_calls_before[part.end]);
    };
  auto crosses = [&] (const piece &part)
    { return !part.use && calls_in (part).first < calls_in (part).second; };
  int64_t crossings = 0;
  for (int p : m_all.ranges[value].pieces)
    if (const piece &part = m_all.pieces[p]; crosses (part))
      crossings += m_all.frequency_of (part)
                   * (calls_in (part).second - calls_in (part).first);
  if (crossings == 0)
    return;
  placer choice (m_all, value);
  int64_t gain = indispensable;
  if (choice.solve ([&] (const piece &part)
                      { return crosses (part) ? min_cut::must : 0; }, steps))
    gain = std::clamp<int64_t> (choice.cost () - copies, 0, gain);
  for (int p : m_all.ranges[value].pieces)
    if (const piece &part = m_all.pieces[p]; crosses (part))
      for (auto [call, end] = calls_in (part); call < end; call++)
        m_shares[call].push_back (gain * m_all.frequency_of (part) / crossings);
}

void
demand::add_call (size_t call)
{
  std::vector<int64_t> &shares = m_shares[call];
  std::sort (shares.begin (), shares.end (), std::greater ());
  int at = m_calls[call];
  // The callee may be known to spare some other registers.
  size_t spared = count_of (m_code.available[m_code.read_slot (at) + 1]);
  for (size_t level = 0;
       level < losses.size () && level + spared < shares.size (); level++)
    losses[level][m_code.instructions[at].block] += shares[level + spared];
}

} // namespace

int64_t
cost_of_saving (const program &code, const std::vector<block_usage> &usage)
{
  const frame_rules &rules = code.frame;
  register_set used = 0;
  bool needs_frame_at_entry = false, has_slots = false;
  for (size_t b = 0; b < usage.size (); b++)
    {
      used |= usage[b].registers & rules.saved & ~rules.paid_for;
      has_slots |= usage[b].has_slots;
      needs_frame_at_entry
          |= code.blocks[b].is_frameless
             && (usage[b].has_slots || (usage[b].registers & rules.saved) != 0);
    }
  save_placer saves (code, !needs_frame_at_entry);
  int64_t total = saves.prologues ()
                      * (rules.frame_cost + has_slots * rules.first_slot_cost)
                  - rules.prologues * rules.frame_cost;
  for (register_set group : groups_of (used, code))
    {
      std::vector<int64_t> losses;
      for (const block_usage &next : usage)
        losses.push_back ((next.registers & group) != 0 ? indispensable : 0);
      // A register that shares its save still has to be loaded and stored.
      int64_t cost = saves.place (losses, 0).cost;
      total += cost + (count_of (group) - 1) * cost / 10;
    }
  return total;
}

save_regions
choose_saves (const layout &all, budget &steps)
{
  const program &code = all.code;
  const frame_rules &rules = code.frame;
  save_regions result = { {}, std::vector<int64_t> (code.registers), {} };
  for (const block &next : code.blocks)
    result.open.push_back (next.is_frameless ? 0 : rules.paid_for);
  demand wanted (all, steps);
  int level = count_of (rules.paid_for & rules.preserved);
  for (register_set group : groups_of (rules.saved & ~rules.paid_for, code))
    {
      std::vector<int64_t> losses (code.blocks.size (),
                                   rules.trades_saves ? 0 : indispensable);
      for (int end = level + count_of (group); level < end; level++)
        std::transform (losses.begin (), losses.end (),
                        wanted.losses[level].begin (), losses.begin (),
                        std::plus ());
      // A value that enters the region has to be copied.
      region best = save_placer (code, true).place (losses, copy_cost);
      for (int reg = 0; reg < code.registers; reg++)
        result.costs[reg] += has (group, reg) * best.cost / count_of (group);
      for (size_t b = 0; b < code.blocks.size (); b++)
        result.open[b] |= best.blocks[b] ? group : 0;
    }
  return result;
}

} // namespace snug::sched::ranges
