// Webs are served from the hottest block down, so that trouble lands in cold
// code.  If no register is free for all of a web, then in this order:
//
//   1. other webs move aside;
//   2. the web is split, with copies where they run least often;
//   3. one of its pieces, or one that is in the way, is spilled;
//   4. pieces that have more registers to choose from start again.

#include "sched/ranges/assignment.h"

#include "sched/ranges/coalescing.h"
#include "sched/ranges/placement.h"

namespace snug::sched::ranges
{
namespace
{

class assigner
{
public:
  assigner (layout &all, register_file &file, budget &steps)
      : m_all (all), m_pieces (all.pieces), m_file (file), m_steps (steps)
  {
  }
  bool run (const std::vector<int> &order);

private:
  bool settle (const web &parts);
  void split (const web &parts, const web &core, register_set among);
  bool cut (int p);
  int64_t spill (int p, bool for_real);
  bool spill_for (const web &core);
  bool evict_for (const web &core);
  bool serve (int seed);

  layout &m_all;
  std::vector<piece> &m_pieces;
  register_file &m_file;
  budget &m_steps;
  std::vector<int> m_waiting;
};

// Gives PARTS one register, for which other webs may move aside.
bool
assigner::settle (const web &parts)
{
  if (m_file.take_free (parts))
    return true;
  std::vector<int> order
      = m_file.ranked (m_file.usable (parts, m_all.code.available),
                       m_file.scores_of (parts, false));
  return std::any_of (order.begin (), order.end (),
                      [&] (int reg) { return m_file.displace (parts, reg); });
}

// Gives CORE one of the registers AMONG, with as much of PARTS as is worth it.
void
assigner::split (const web &parts, const web &core, register_set among)
{
  const range &own = m_all.ranges[m_pieces[parts[0]].value];
  std::vector<register_set> free (own.pieces.size ());
  std::vector<bool> is_part (own.pieces.size ());
  register_scores scores = m_file.scores_of (parts, false);
  for (int p : parts)
    {
      const piece &part = m_pieces[p];
      is_part[part.index] = true;
      free[part.index] = m_file.usable (part, m_file.free ());
      for (int reg = 0; reg < m_all.code.registers; reg++)
        scores[reg]
            += has (free[part.index], reg) ? m_all.frequency_of (part) : 0;
    }
  int reg = m_file.ranked (among, scores)[0];

  min_cut choice (int (own.pieces.size ()));
  for (int p : parts)
    {
      int node = m_pieces[p].index;
      int64_t gain = has (free[node], reg) ? 1 : -min_cut::must;
      m_all.for_each_link (p,
                           [&] (const link &joint, int other)
                             {
                               int64_t cost = joint.cost_of (copy_cost);
                               if (is_part[m_pieces[other].index])
                                 choice.add_arc (
                                     node, m_pieces[other].index,
                                     joint.is_open ? cost : min_cut::never);
                               else if (m_pieces[other].reg == reg)
                                 gain += cost;
                             });
      choice.set_gain (node, gain);
    }
  for (int p : core)
    choice.set_gain (m_pieces[p].index, min_cut::must);
  choice.solve (m_steps);
  for (int p : parts)
    if (choice.is_chosen (m_pieces[p].index) && !m_steps.is_spent ())
      m_file.put (p, reg);
}

// Cuts the gap P after the longest start for which one register is free.
bool
assigner::cut (int p)
{
  const piece &gap = m_pieces[p];
  const program &code = m_all.code;
  int end = std::min (gap.end, code.exit_slot (gap.block)), best = none;
  register_set free = any_register;
  for (int slot = gap.first; slot < end && free != 0; slot++)
    {
      if (slot % 2 == 1 && slot > gap.first)
        best = slot;
      free &= m_file.free ()[slot];
    }
  if (gap.use || best == none || free != 0)
    return false;
  m_waiting.push_back (m_all.cut (p, best));
  return true;
}

// Returns what it costs to take P out of its register, or min_cut::never.
int64_t
assigner::spill (int p, bool for_real)
{
  int value = m_pieces[p].value;
  placer choice (m_all, value);
  auto price_of = [&] (const piece &part) -> int64_t
    {
      return !part.in_register || &part == &m_pieces[p] ? min_cut::must
             : part.use                                 ? -min_cut::must
                                                        : 0;
    };
  if (m_pieces[p].needs_register () || !choice.solve (price_of, m_steps))
    return min_cut::never;
  int64_t before = m_all.cost_of (value);
  std::vector<piece> old;
  for (int q : m_all.ranges[value].pieces)
    {
      piece &part = m_pieces[q];
      old.push_back (part);
      part.in_register = choice.in_register (part);
      part.is_dirty = choice.is_dirty (part);
      if (for_real && !part.in_register)
        m_file.put (q, none);
    }
  int64_t after = m_all.cost_of (value);
  if (!for_real)
    for (const piece &part : old)
      m_pieces[m_all.ranges[value].pieces[part.index]] = part;
  return after - before;
}

// Spills the cheapest of CORE's pieces and those in their way.
bool
assigner::spill_for (const web &core)
{
  std::vector<int> victims = core;
  register_set wanted = m_file.usable (core, m_all.code.available);
  for (int reg = 0; reg < m_all.code.registers; reg++)
    if (has (wanted, reg))
      if (std::optional<web> owners = m_file.owners_of (core, reg);
          owners && owners->size () <= 2
          && std::none_of (owners->begin (), owners->end (), [&] (int p)
                             { return m_pieces[p].needs_register (); }))
        victims.insert (victims.end (), owners->begin (), owners->end ());
  int best = none;
  int64_t least = min_cut::never;
  for (int p : victims)
    if (int64_t cost = spill (p, false); cost < least)
      best = p, least = cost;
  return best != none && spill (best, true) != min_cut::never;
}

// Takes a register for CORE from pieces that have more to choose from.  They
// are served again later.
bool
assigner::evict_for (const web &core)
{
  register_set wanted = m_file.usable (core, m_all.code.available);
  auto has_more_choice = [&] (int p)
    {
      return count_of (
                 m_file.usable (m_file.web_of (p, true), m_all.code.available))
             > count_of (wanted);
    };
  for (int reg : m_file.order ())
    if (has (wanted, reg))
      if (std::optional<web> owners = m_file.owners_of (core, reg);
          owners
          && std::all_of (owners->begin (), owners->end (), has_more_choice))
        {
          for (int owner : *owners)
            if (m_pieces[owner].reg != none)
              for (int p : m_file.web_of (owner, true))
                {
                  m_file.put (p, none);
                  m_waiting.push_back (p);
                }
          return true;
        }
  return false;
}

bool
assigner::serve (int seed)
{
  while (m_pieces[seed].in_register && m_pieces[seed].reg == none)
    {
      if (m_steps.is_spent ())
        return false;
      web parts = m_file.web_of (seed);
      if (settle (parts))
        break;
      // No copy can come between these.
      web core = m_file.web_of (seed, true);
      if (register_set free = m_file.usable (core, m_file.free ()))
        split (parts, core, free);
      else if (core.size () < parts.size () && settle (core))
        {
          int reg = m_pieces[seed].reg;
          m_file.put (core, none);
          split (parts, core, only (reg));
        }
      else if (std::none_of (core.begin (), core.end (),
                             [&] (int p) { return cut (p); })
               && !spill_for (core) && !evict_for (core))
        return false;
    }
  return true;
}

bool
assigner::run (const std::vector<int> &order)
{
  for (int p : order)
    for (m_waiting = { p }; !m_waiting.empty ();)
      {
        int next = m_waiting.back ();
        m_waiting.pop_back ();
        if (!serve (next))
          return false;
      }
  return true;
}

} // namespace

bool
assign_registers (layout &all, const save_regions &saves, budget &steps)
{
  std::vector<int> order;
  for (int p = 0; p < int (all.pieces.size ()); p++)
    if (all.pieces[p].in_register)
      order.push_back (p);
  auto rank = [&] (int p)
    {
      return std::pair (-all.frequency_of (all.pieces[p]), all.pieces[p].first);
    };
  std::stable_sort (order.begin (), order.end (),
                    [&] (int a, int b) { return rank (a) < rank (b); });
  register_file file (all, saves, steps);
  if (!assigner (all, file, steps).run (order))
    return false;
  coalesce (all, file, order, steps);
  return true;
}

} // namespace snug::sched::ranges
