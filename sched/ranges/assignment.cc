// A web is a connected set of pieces that share a register, or that have none
// yet.  Webs are served from the hottest block down, so that trouble lands in
// cold code.  If no register is free for all of a web, then in this order:
//
//   1. other webs move aside;
//   2. the web is split, with copies where they run least often;
//   3. one of its pieces, or one that is in the way, is spilled;
//   4. pieces that have more registers to choose from start again.
//
// At the end, webs move to where they save the copies of the program.

#include "sched/ranges/assignment.h"

#include "sched/ranges/placement.h"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <optional>
#include <utility>
#include <cstdlib>

namespace snug::sched::ranges
{
namespace
{

using web = std::vector<int>;
using register_scores = std::array<int64_t, max_registers>;

// How many webs one may push aside.  Longer chains of such moves gain nothing.
constexpr size_t max_displaced = 3;
// Moving a web has to be expected to save this share of the hottest block for
// each piece.
constexpr int threshold_share = 6400;

class assigner
{
public:
  assigner (layout &all, const save_regions &saves, budget &steps);
  bool run ();

private:
  // A copy of the program that is saved if a piece shares the register of
  // OTHER, or else has REG.
  struct copy_edge
  {
    int other, reg;
    int64_t cost;
  };

  void add_copy_edges ();
  void mark_wanted (int seed, int reg);
  bool expand (int value, int reg, int64_t price = 0);
  void add_register (int value);
  void expand (int value);
  template <typename Test>
  web grow_web (int seed, bool stop_at_open_links, const Test &goes_on);
  web web_of (int seed, bool stop_at_open_links = false);
  register_set usable (const piece &part,
                       const std::vector<register_set> &by_slot) const;
  register_set usable (const web &parts,
                       const std::vector<register_set> &by_slot) const;
  void put (int p, int reg);
  void put (const web &parts, int reg);
  void undo (size_t mark);
  template <typename Visit>
  void for_each_copy_edge (int p, const Visit &visit) const;
  register_scores scores_of (const web &parts, bool looks_ahead);
  std::vector<int> ranked (register_set among,
                           const register_scores &scores) const;
  std::optional<web> owners_of (const web &parts, int reg) const;
  bool displace (const web &parts, int reg);
  bool take_free (const web &parts);
  bool settle (const web &parts);
  void split (const web &parts, const web &core, register_set among);
  bool cut (int p);
  int64_t spill (int p, bool for_real);
  bool spill_for (const web &core);
  bool evict_for (const web &core);
  bool serve (int seed);
  void improve (const web &parts, int64_t threshold);

  layout &m_all;
  std::vector<piece> &m_pieces;
  budget &m_steps;
  std::vector<int64_t> m_save_costs;
  std::vector<register_set> m_spare;
  int m_registers;
  // What a reference gains from a short register.
  int64_t m_shortening;
  std::vector<register_set> m_free;
  // For each slot, the registers that would save some live value a copy.
  std::vector<register_set> m_wanted;
  // By register and slot, where the register is available but not free.
  std::vector<std::vector<int>> m_owners;
  std::vector<std::vector<copy_edge>> m_copy_edges;
  // The registers that the fewest webs could use come first.
  std::vector<int> m_order;
  std::array<int, max_registers> m_users{};
  std::vector<int> m_seen;
  int m_visit = 0;
  // Pieces with the registers that they had, and what the changes have saved.
  std::vector<std::pair<int, int>> m_journal;
  int64_t m_saved = 0;
  bool m_is_improving = false;
  std::vector<int> m_waiting;
};

assigner::assigner (layout &all, const save_regions &saves, budget &steps)
    : m_all (all), m_pieces (all.pieces), m_steps (steps),
      m_save_costs (saves.costs), m_spare (saves.spare), m_registers (all.code.registers),
      m_shortening (all.code.short_registers != 0 ? all.code.room * copy_cost / 4 : 0),
      m_free (all.code.available), m_wanted (m_free.size ()),
      m_owners (m_registers, std::vector<int> (m_free.size (), none)),
      m_order (m_registers)
{
  add_copy_edges ();
  std::array<int, max_registers> demand{};
  for (const range &own : all.ranges)
    {
      register_set set = any_register;
      for (int p : own.pieces)
        if (m_pieces[p].in_register)
          set &= usable (m_pieces[p], m_free);
      for (int reg = 0; reg < m_registers; reg++)
        demand[reg] += has (set, reg);
    }
  std::iota (m_order.begin (), m_order.end (), 0);
  // A small difference leaves the target's order, which knows of encodings.
  auto rank = [&] (int reg)
    {
      return std::pair (
          has (all.code.frame.saved, reg),
          3 * demand[reg]
              > 2 * *std::max_element (demand.begin (), demand.end ()));
    };
  std::stable_sort (m_order.begin (), m_order.end (),
                    [&] (int a, int b) { return rank (a) < rank (b); });
}

void
assigner::add_copy_edges ()
{
  m_copy_edges.resize (m_pieces.size ());
  const program &code = m_all.code;
  for (int at = 0; at < int (code.instructions.size ()); at++)
    for (const hint &next : code.instructions[at].hints)
      if (next.value != next.other)
        {
          int p = m_all.piece_at (at, next.value);
          int other
              = next.other == none ? none : m_all.piece_at (at, next.other);
          int64_t cost = next.cost * m_all.frequency_of (m_pieces[p]);
          m_copy_edges[p].push_back ({ other, next.reg, cost });
          if (other != none)
            m_copy_edges[other].push_back ({ p, none, cost });
          else
            mark_wanted (p, next.reg);
        }
}

// As far from SEED as its value could stay in REG.
void
assigner::mark_wanted (int seed, int reg)
{
  m_seen.resize (m_pieces.size ());
  m_seen[seed] = ++m_visit;
  for (web open = { seed }; !open.empty (); m_steps.spend (1))
    {
      int p = open.back ();
      open.pop_back ();
      const piece &part = m_pieces[p];
      if (!part.in_register || !has (usable (part, m_free), reg))
        continue;
      for (int slot = part.first; slot < part.end; slot++)
        m_wanted[slot] |= only (reg);
      m_all.for_each_link (p, [&] (const link &, int other)
                             {
                               if (std::exchange (m_seen[other], m_visit) != m_visit)
                                 open.push_back (other);
                             });
    }
}

// Stops early, and returns nothing, at a piece for which GOES_ON is false.
template <typename Test>
web
assigner::grow_web (int seed, bool stop_at_open_links, const Test &goes_on)
{
  m_seen.resize (m_pieces.size ());
  m_seen[seed] = ++m_visit;
  web parts = { seed };
  for (size_t next = 0; next < parts.size (); next++, m_steps.spend (1))
    if (!goes_on (m_pieces[parts[next]]))
      return {};
    else
      m_all.for_each_link (parts[next],
                           [&] (const link &joint, int other)
                             {
                               if (m_seen[other] != m_visit
                                   && m_pieces[other].in_register
                                   && m_pieces[other].reg == m_pieces[seed].reg
                                   && !(stop_at_open_links && joint.is_open))
                                 {
                                   m_seen[other] = m_visit;
                                   parts.push_back (other);
                                 }
                             });
  return parts;
}

web
assigner::web_of (int seed, bool stop_at_open_links)
{
  return grow_web (seed, stop_at_open_links,
                   [] (const piece &) { return true; });
}

register_set
assigner::usable (const piece &part,
                  const std::vector<register_set> &by_slot) const
{
  register_set set = part.use ? part.use->allowed : any_register;
  for (int slot = part.first; slot < part.end; slot++)
    set &= by_slot[slot];
  return set;
}

register_set
assigner::usable (const web &parts,
                  const std::vector<register_set> &by_slot) const
{
  register_set set = any_register;
  for (auto p = parts.begin (); p != parts.end () && set != 0; ++p)
    set &= usable (m_pieces[*p], by_slot);
  return set;
}

// The links of a piece are copy edges too.
template <typename Visit>
void
assigner::for_each_copy_edge (int p, const Visit &visit) const
{
  if (p < int (m_copy_edges.size ()))
    std::for_each (m_copy_edges[p].begin (), m_copy_edges[p].end (), visit);
  m_all.for_each_link (
      p, [&] (const link &joint, int other)
        { visit (copy_edge{ other, none, joint.cost_of (copy_cost) }); });
}

void
assigner::put (int p, int reg)
{
  piece &part = m_pieces[p];
  if (m_is_improving)
    for_each_copy_edge (
        p,
        [&] (const copy_edge &next)
          {
            int wanted
                = next.other == none ? next.reg : m_pieces[next.other].reg;
            if (wanted != none)
              m_saved += next.cost * ((wanted == reg) - (wanted == part.reg));
          });
  auto is_short = [&] (int one)
    { return one != none && has (m_all.code.short_registers, one); };
  m_saved += part.use ? m_shortening * (is_short (reg) - is_short (part.reg)) : 0;
  m_journal.emplace_back (p, part.reg);
  auto flip = [&] (int owner, int change)
    {
      if (part.reg == none)
        return;
      std::for_each (m_free.begin () + part.first, m_free.begin () + part.end,
                     [bit = only (part.reg)] (register_set &free)
                       { free ^= bit; });
      if (owner != none)
        std::fill_n (m_owners[part.reg].begin () + part.first,
                     part.end - part.first, owner);
      bool was_used = m_users[part.reg] > 0;
      m_users[part.reg] += change;
      assert (m_users[part.reg] >= 0);
      m_saved += m_save_costs[part.reg]
                 * (was_used - (m_users[part.reg] > 0));
    };
  assert (reg == none || (part.in_register && has (usable (part, m_free), reg))
          || reg == part.reg);
  flip (none, -1);
  part.reg = reg;
  flip (p, 1);
}

void
assigner::put (const web &parts, int reg)
{
  m_steps.spend (int64_t (parts.size ()));
  for (int p : parts)
    put (p, reg);
}

void
assigner::undo (size_t mark)
{
  while (m_journal.size () > mark)
    {
      auto [p, reg] = m_journal.back ();
      put (p, reg);
      m_journal.resize (m_journal.size () - 2);
    }
}

// What each register would save PARTS.  A partner that has no register yet may
// still follow into one that is free for it, or lead on to one that it wants.
register_scores
assigner::scores_of (const web &parts, bool looks_ahead)
{
  register_scores scores{};
  for (int reg = 0; reg < m_registers; reg++)
    scores[reg]
        = m_users[reg]
                  > (reg == m_pieces[parts[0]].reg ? int (parts.size ()) : 0)
              ? 0
              : -m_save_costs[reg];
  register_set wanted = 0;
  int64_t shortening = 0;
  for (int p : parts)
    {
      const piece &part = m_pieces[p];
      for (int slot = part.first; looks_ahead && slot < part.end; slot++)
        wanted |= m_wanted[slot];
      shortening += part.use ? m_shortening : 0;
    }
  std::vector<copy_edge> open;
  for (int p : parts)
    for_each_copy_edge (p,
                        [&] (const copy_edge &next)
                          {
                            if (next.reg != none)
                              scores[next.reg] += next.cost;
                            else if (const piece &other = m_pieces[next.other];
                                     other.reg != none)
                              scores[other.reg]
                                  += other.value == m_pieces[p].value
                                             && other.reg == m_pieces[p].reg
                                         ? 0
                                         : next.cost;
                            else if (looks_ahead && other.in_register
                                     && other.value != m_pieces[p].value)
                              open.push_back (next);
                          });
  static int wk = getenv ("WANT") ? atoi (getenv ("WANT")) : 8;
  for (int reg = 0; reg < m_registers; reg++)
    scores[reg] += has (m_all.code.short_registers, reg) * shortening
                   - (has (wanted, reg) && scores[reg] <= 0) * (1 + wk * m_shortening);
  for (const copy_edge &next : open)
    {
      web partner = web_of (next.other);
      register_set free = usable (partner, m_free);
      register_scores theirs = scores_of (partner, false);
      for (int reg = 0; reg < m_registers; reg++)
        if (has (free, reg))
          scores[reg]
              += (next.cost + std::clamp<int64_t> (theirs[reg], 0, next.cost))
                 / 3;
    }
  return scores;
}

std::vector<int>
assigner::ranked (register_set among, const register_scores &scores) const
{
  std::vector<int> order;
  for (int reg : m_order)
    if (has (among, reg))
      order.insert (std::find_if (order.begin (), order.end (), [&] (int other)
                                    { return scores[other] < scores[reg]; }),
                    reg);
  return order;
}

// The pieces that have REG where PARTS need it.  Returns nothing if they belong
// to too many values.
std::optional<web>
assigner::owners_of (const web &parts, int reg) const
{
  web owners;
  std::vector<int> values;
  for (int p : parts)
    for (int slot = m_pieces[p].first; slot < m_pieces[p].end; slot++)
      if (!has (m_free[slot], reg))
        if (int owner = m_owners[reg][slot];
            owners.empty () || owners.back () != owner)
          {
            owners.push_back (owner);
            if (int value = m_pieces[owner].value;
                std::find (values.begin (), values.end (), value)
                == values.end ())
              values.push_back (value);
            if (values.size () > max_displaced)
              return {};
          }
  return owners;
}

// Gives REG to PARTS, and other registers to the webs that had it.
bool
assigner::displace (const web &parts, int reg)
{
  std::optional<web> owners = owners_of (parts, reg);
  if (!owners)
    return false;
  std::vector<web> displaced;
  int first_visit = m_visit + 1;
  for (int owner : *owners)
    if (m_seen[owner] < first_visit)
      {
        register_set free = any_register;
        displaced.push_back (
            grow_web (owner, false, [&] (const piece &part)
                        { return (free &= usable (part, m_free)) != 0; }));
        if (displaced.back ().empty ())
          return false;
      }
  // They all had one register, so none is in another's way.
  for (const web &other : displaced)
    put (other, none);
  put (parts, reg);
  for (const web &other : displaced)
    {
      [[maybe_unused]] bool fits = take_free (other);
      assert (fits);
    }
  return true;
}

// Gives PARTS, which have no register, the best that is free for them all.
bool
assigner::take_free (const web &parts)
{
  register_set free = usable (parts, m_free);
  if (free != 0)
    put (parts, ranked (free, scores_of (parts, true))[0]);
  return free != 0;
}

// The same, but other webs may move aside.
bool
assigner::settle (const web &parts)
{
  if (take_free (parts))
    return true;
  std::vector<int> order
      = ranked (usable (parts, m_all.code.available), scores_of (parts, false));
  return std::any_of (order.begin (), order.end (),
                      [&] (int reg) { return displace (parts, reg); });
}

// Gives CORE one of the registers AMONG, with as much of PARTS as is worth it.
void
assigner::split (const web &parts, const web &core, register_set among)
{
  const range &own = m_all.ranges[m_pieces[parts[0]].value];
  std::vector<register_set> free (own.pieces.size ());
  std::vector<bool> is_part (own.pieces.size ());
  register_scores scores = scores_of (parts, false);
  for (int p : parts)
    {
      const piece &part = m_pieces[p];
      is_part[part.index] = true;
      free[part.index] = usable (part, m_free);
      for (int reg = 0; reg < m_registers; reg++)
        scores[reg]
            += has (free[part.index], reg) ? m_all.frequency_of (part) : 0;
    }
  int reg = ranked (among, scores)[0];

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
      put (p, reg);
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
      free &= m_free[slot];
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
        put (q, none);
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
  register_set wanted = usable (core, m_all.code.available);
  for (int reg = 0; reg < m_registers; reg++)
    if (has (wanted, reg))
      if (std::optional<web> owners = owners_of (core, reg);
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
  register_set wanted = usable (core, m_all.code.available);
  auto has_more_choice = [&] (int p)
    {
      return count_of (usable (web_of (p, true), m_all.code.available))
             > count_of (wanted);
    };
  for (int reg : m_order)
    if (has (wanted, reg))
      if (std::optional<web> owners = owners_of (core, reg);
          owners
          && std::all_of (owners->begin (), owners->end (), has_more_choice))
        {
          for (int owner : *owners)
            if (m_pieces[owner].reg != none)
              for (int p : web_of (owner, true))
                {
                  put (p, none);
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
      m_journal.clear ();
      if (m_steps.is_spent ())
        return false;
      web parts = web_of (seed);
      if (settle (parts))
        break;
      // No copy can come between these.
      web core = web_of (seed, true);
      if (register_set free = usable (core, m_free))
        split (parts, core, free);
      else if (core.size () < parts.size () && settle (core))
        {
          int reg = m_pieces[seed].reg;
          put (core, none);
          split (parts, core, only (reg));
        }
      else if (std::none_of (core.begin (), core.end (),
                             [&] (int p) { return cut (p); })
               && !spill_for (core) && !evict_for (core))
        return false;
    }
  return true;
}

// Moves PARTS to a register where they save more than that costs the others.
void
assigner::improve (const web &parts, int64_t threshold)
{
  int now = m_pieces[parts[0]].reg;
  register_scores scores = scores_of (parts, false);
  std::vector<int> order
      = ranked (usable (parts, m_all.code.available), scores);
  for (int reg : order)
    {
      if (scores[reg] <= scores[now] + threshold || m_steps.is_spent ())
        return;
      if (!owners_of (parts, reg))
        continue;
      m_journal.clear ();
      m_saved = 0;
      put (parts, none);
      if (displace (parts, reg) && m_saved > 0)
        return;
      undo (0);
    }
}

// Moves those pieces of VALUE into REG that save more copies than they add.
// Returns whether there are any.
bool
assigner::expand (int value, int reg, int64_t price)
{
  const range &own = m_all.ranges[value];
  static int bias = getenv ("BIAS") ? atoi (getenv ("BIAS")) : 8;
  // Each copy also takes room.
  int64_t room = m_all.code.frame.calls * copy_cost / bias;
  min_cut choice (int (own.pieces.size ()));
  std::vector<int64_t> gains (own.pieces.size ());
  auto is_free = [&] (const piece &part)
    {
      for (int slot = part.first; slot < part.end; slot++)
        if (!has (m_free[slot] | (price > 0 ? m_spare[slot] : 0), reg))
          return false;
      return !part.use || has (part.use->allowed, reg);
    };
  for (int p : own.pieces)
    if (const piece &part = m_pieces[p]; part.reg == reg)
      gains[part.index] = min_cut::must;
    else if (part.reg == none || !is_free (part))
      gains[part.index] = -min_cut::must;
    else if (p < int (m_copy_edges.size ()))
      for (const copy_edge &next : m_copy_edges[p])
        if (int wanted = next.other == none ? next.reg : m_pieces[next.other].reg;
            wanted == reg || wanted == part.reg)
          gains[part.index] += (wanted == reg ? 1 : -1) * (next.cost + room);
  for (int l : own.links)
    if (const link &joint = m_all.links[l];
        m_pieces[joint.from].reg != none && m_pieces[joint.to].reg != none)
      {
        const piece &from = m_pieces[joint.from], &to = m_pieces[joint.to];
        int64_t cost = joint.is_open ? joint.cost_of (copy_cost) + room : min_cut::never;
        choice.add_arc (from.index, to.index, cost);
        // A copy that is there already goes if both ends are chosen.
        if (from.reg == to.reg)
          choice.add_arc (to.index, from.index, cost);
        else
          gains[from.index] += cost;
      }
  for (size_t node = 0; node < gains.size (); node++)
    choice.set_gain (int (node), gains[node]);
  m_steps.spend (int64_t (gains.size ()));
  choice.solve (m_steps);
  if (price > 0)
    {
      auto register_of = [&] (int p)
        { return m_pieces[p].value == value && choice.is_chosen (m_pieces[p].index) ? reg : m_pieces[p].reg; };
      int64_t gain = 0;
      for (int p : own.pieces)
        if (m_pieces[p].reg != none)
          for_each_copy_edge (p, [&] (const copy_edge &next)
            {
              bool is_link = next.other != none && m_pieces[next.other].value == value;
              int was = next.other == none ? next.reg : m_pieces[next.other].reg, now = next.other == none ? next.reg : register_of (next.other);
              if (was != none)
                gain += next.cost * ((was != m_pieces[p].reg) - (now != register_of (p))) * (is_link ? 1 : 2);
            });
      if (gain / 2 <= price || m_steps.is_spent ())
        return false;
      for (size_t slot = 0; slot < m_free.size (); slot++)
        {
          m_free[slot] |= m_spare[slot] & only (reg);
          m_spare[slot] &= ~only (reg);
        }
      m_save_costs[reg] = 0;
    }
  bool has_moved = false;
  for (int p : own.pieces)
    if (m_pieces[p].reg != reg && choice.is_chosen (m_pieces[p].index)
        && !m_steps.is_spent ())
      put (p, reg), has_moved = true;
  return has_moved;
}

// Tries each register that one of VALUE's copies is from or to.
void
assigner::expand (int value)
{
  register_set wanted = 0;
  for (int p : m_all.ranges[value].pieces)
    if (const piece &part = m_pieces[p]; part.reg != none)
      for_each_copy_edge (
          p,
          [&] (const copy_edge &next)
            {
              int reg = next.other == none ? next.reg : m_pieces[next.other].reg;
              if (reg != none && reg != part.reg && has (usable (part, m_free), reg))
                wanted |= only (reg);
            });
  for (int reg = 0; reg < m_registers; reg++)
    if (has (wanted, reg) && (m_users[reg] > 0 || m_save_costs[reg] == 0))
      expand (value, reg);
}

// Saves one more register, if VALUE then saves more in copies.
void
assigner::add_register (int value)
{
  const frame_rules &rules = m_all.code.frame;
  int64_t copies = 0, price = rules.prologues * rules.save_cost / rules.save_width;
  register_set spare = 0;
  for (int l : m_all.ranges[value].links)
    if (const link &joint = m_all.links[l]; m_all.copies (joint))
      {
        copies += joint.cost_of (copy_cost);
        spare |= m_spare[m_pieces[joint.to].first] | (m_free[m_pieces[joint.to].first] & rules.saved);
      }
  for (int reg = 0; reg < m_registers && copies > price; reg++)
    if (has (spare & rules.preserved, reg) && m_users[reg] == 0)
      {
        expand (value, reg, price);
        return;
      }
}

bool
assigner::run ()
{
  std::vector<int> order;
  for (int p = 0; p < int (m_pieces.size ()); p++)
    if (m_pieces[p].in_register)
      order.push_back (p);
  auto rank = [&] (int p)
    {
      return std::pair (-m_all.frequency_of (m_pieces[p]), m_pieces[p].first);
    };
  std::stable_sort (order.begin (), order.end (),
                    [&] (int a, int b) { return rank (a) < rank (b); });
  int64_t hottest
      = order.empty () ? 0 : m_all.frequency_of (m_pieces[order[0]]);
  for (int p : order)
    for (m_waiting = { p }; !m_waiting.empty ();)
      {
        int next = m_waiting.back ();
        m_waiting.pop_back ();
        if (!serve (next))
          return false;
      }

  m_is_improving = true;
  std::vector<bool> is_done (m_pieces.size ());
  for (int p : order)
    if (!is_done[p] && m_pieces[p].reg != none)
      {
        web parts = web_of (p);
        for (int q : parts)
          is_done[q] = true;
        improve (parts, hottest * int64_t (parts.size ()) / threshold_share);
      }
  if (!getenv ("NOEXP"))
  for (int value = 0; value < int (m_all.ranges.size ()); value++)
    {
      expand (value);
      if (!getenv ("NOADD")) add_register (value);
    }
  return true;
}

} // namespace

bool
assign_registers (layout &all, const save_regions &saves, budget &steps)
{
  return assigner (all, saves, steps).run ();
}

} // namespace snug::sched::ranges
