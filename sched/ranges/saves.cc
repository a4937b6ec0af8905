// GCC saves a register in the prologue or, on some targets, at the start of
// each subtree of the dominator tree that uses it, whichever runs less often.
// One walk up that tree finds the cheapest way.  It can also weigh a third
// choice for a subtree: to do without the register, and spill.

#include "sched/ranges/saves.h"

#include "sched/ranges/placement.h"

#include <algorithm>
#include <cassert>
#include <cstdlib>

namespace snug::sched::ranges
{
namespace
{

int knob (const char *name, int usual) { const char *x = getenv (name); return x ? atoi (x) : usual; }

// A loss that outweighs any save.  Each block of a function can have it.
constexpr int64_t indispensable = min_cut::must / 16;

struct region
{
  std::vector<bool> blocks;
  // Of its saves, and of doing without the register elsewhere.
  int64_t saves = 0, total = 0;
};

// LOSSES is what each block pays if it lacks the register.  A save below the
// prologue costs EXTRA more.
region
cheapest_region (const program &code, std::vector<int64_t> losses,
                 bool is_separate, int extra)
{
  const frame_rules &rules = code.frame;
  region result = { std::vector<bool> (code.blocks.size ()) };
  auto price_at = [&] (int b)
    { return code.blocks[b].entries * (rules.save_cost + extra); };
  for (auto b = code.order.rbegin (); b != code.order.rend (); ++b)
    if (const block &here = code.blocks[*b]; !here.is_frameless)
      {
        result.blocks[*b] = is_separate && price_at (*b) < losses[*b];
        int parent = here.dominator;
        (parent == none || code.blocks[parent].is_frameless ? result.total
                                                            : losses[parent])
            += result.blocks[*b] ? price_at (*b) : losses[*b];
      }
  int64_t in_prologue = rules.prologues * rules.save_cost;
  bool is_whole = in_prologue <= result.total && result.total > 0;
  for (int b : code.order)
    if (const block &here = code.blocks[b];
        here.dominator != none && result.blocks[here.dominator])
      result.blocks[b] = true;
    else if (is_whole)
      result.blocks[b] = !here.is_frameless;
    else if (result.blocks[b])
      result.saves += code.blocks[b].entries * rules.save_cost;
  if (is_whole)
    result.saves = result.total = in_prologue;
  // No save can go on a closed edge.
  auto is_border = [&] (const edge &next)
    {
      return !next.is_open
             && result.blocks[next.from] != result.blocks[next.to];
    };
  if (is_separate
      && std::any_of (code.edges.begin (), code.edges.end (), is_border))
    result.blocks.clear ();
  return result;
}

region
cheapest_region (const program &code, const std::vector<int64_t> &losses,
                 int extra)
{
  region result
      = cheapest_region (code, losses, code.frame.saves_separately, extra);
  return result.blocks.empty () ? cheapest_region (code, losses, false, extra)
                                : result;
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
          m_calls_before.resize (m_code.read_slot (at) + 2, int (m_calls.size ()));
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
    losses[level][b] += m_code.blocks[b].frequency * (load_cost + store_cost) * knob ("PRESS", 20) / 10;
}

// Shares what VALUE gains from a saved register among the calls that it
// crosses.  In one, it has to be copied from and to those that it has hints for.
void
demand::add_value (int value, int64_t copies, budget &steps)
{
  auto calls_in = [&] (const piece &part)
    { return std::pair (m_calls_before[part.first], m_calls_before[part.end]); };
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
                      { return crosses (part) ? min_cut::must : 0; },
                    steps))
    gain = std::clamp<int64_t> (choice.cost () * knob ("GAIN", 10) / 10 - copies * knob ("COPY", 10) / 10, 0, gain);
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
  int64_t total = has_slots * rules.prologues * rules.first_slot_cost;
  if (needs_frame_at_entry)
    {
      program whole;
      whole.blocks = code.blocks, whole.edges = code.edges, whole.order = code.order, whole.frame = rules;
      whole.drop_fast_paths ();
      return (whole.frame.prologues - rules.prologues) * rules.frame_cost
             + cost_of_saving (whole, usage);
    }
  for (int reg = 0; reg < code.registers; reg++)
    if (has (used, reg))
      {
        std::vector<int64_t> losses;
        for (const block_usage &next : usage)
          losses.push_back (has (next.registers, reg) ? indispensable : 0);
        total += cheapest_region (code, losses, 0).saves;
      }
  return total;
}

save_regions
choose_saves (const layout &all, budget &steps)
{
  const program &code = all.code;
  const frame_rules &rules = code.frame;
  save_regions result = { {}, std::vector<int64_t> (code.registers) };
  for (const block &next : code.blocks)
    result.open.push_back (next.is_frameless ? 0 : rules.paid_for);
  demand wanted (all, steps);
  int level = count_of (rules.paid_for & rules.preserved);
  for (int reg = 0; reg < code.registers; reg++)
    if (has (rules.saved & ~rules.paid_for, reg))
      {
        // A value that enters the region has to be copied, in and out.
        region best = cheapest_region (code, wanted.losses[level++], knob ("EXTRA", 5));
        if (knob ("OPEN", 0)) for (size_t b = 0; b < code.blocks.size (); b++) best.blocks[b] = !code.blocks[b].is_frameless, best.saves = rules.prologues * rules.save_cost;
        result.costs[reg] = best.saves;
        for (size_t b = 0; b < code.blocks.size (); b++)
          result.open[b] |= best.blocks[b] ? only (reg) : 0;
      }
  return result;
}

} // namespace snug::sched::ranges
