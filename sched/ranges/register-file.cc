#include "sched/ranges/register-file.h"

#include <cassert>
#include <numeric>
#include <utility>

namespace snug::sched::ranges
{
namespace
{

// How many webs one may push aside.  Longer chains of such moves gain nothing.
constexpr size_t max_displaced = 3;

} // namespace

register_file::register_file (layout &all, save_regions saves, budget &steps)
    : m_all (all), m_pieces (all.pieces), m_saves (std::move (saves)),
      m_steps (steps), m_registers (all.code.registers),
      m_shortening (
          all.code.short_registers != 0 ? all.code.room * copy_cost / 4 : 0),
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
register_file::add_copy_edges ()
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
register_file::mark_wanted (int seed, int reg)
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
      m_all.for_each_link (p,
                           [&] (const link &, int other)
                             {
                               if (std::exchange (m_seen[other], m_visit)
                                   != m_visit)
                                 open.push_back (other);
                             });
    }
}

// Stops early, and returns nothing, at a piece for which GOES_ON is false.
template <typename Test>
web
register_file::grow_web (int seed, bool stop_at_open_links, const Test &goes_on)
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
register_file::web_of (int seed, bool stop_at_open_links)
{
  return grow_web (seed, stop_at_open_links,
                   [] (const piece &) { return true; });
}

register_set
register_file::usable (const piece &part,
                       const std::vector<register_set> &by_slot) const
{
  register_set set = part.use ? part.use->allowed : any_register;
  for (int slot = part.first; slot < part.end; slot++)
    set &= by_slot[slot];
  return set;
}

register_set
register_file::usable (const web &parts,
                       const std::vector<register_set> &by_slot) const
{
  register_set set = any_register;
  for (auto p = parts.begin (); p != parts.end () && set != 0; ++p)
    set &= usable (m_pieces[*p], by_slot);
  return set;
}

// What it gains to move P to REG, apart from saves.
int64_t
register_file::gain_of (int p, int reg) const
{
  const piece &part = m_pieces[p];
  auto is_short = [&] (int one)
    { return one != none && has (m_all.code.short_registers, one); };
  int64_t gain
      = part.use ? m_shortening * (is_short (reg) - is_short (part.reg)) : 0;
  for_each_copy_edge (p,
                      [&] (const copy_edge &next)
                        {
                          if (int wanted = wanted_by (next); wanted != none)
                            gain += next.cost
                                    * ((wanted == reg) - (wanted == part.reg));
                        });
  return gain;
}

void
register_file::put (int p, int reg)
{
  piece &part = m_pieces[p];
  if (m_is_trying)
    {
      m_gain += gain_of (p, reg);
      m_journal.emplace_back (p, part.reg);
    }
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
      m_gain += m_saves.costs[part.reg] * (was_used - (m_users[part.reg] > 0));
    };
  assert (reg == none || (part.in_register && has (usable (part, m_free), reg))
          || reg == part.reg);
  flip (none, -1);
  part.reg = reg;
  flip (p, 1);
}

void
register_file::put (const web &parts, int reg)
{
  m_steps.spend (int64_t (parts.size ()));
  for (int p : parts)
    put (p, reg);
}

void
register_file::save (int reg)
{
  for (size_t slot = 0; slot < m_free.size (); slot++)
    {
      m_free[slot] |= m_saves.spare[slot] & only (reg);
      m_saves.spare[slot] &= ~only (reg);
    }
  m_saves.costs[reg] = 0;
}

// A partner that has no register yet may still follow into one that is free for
// it, or lead on to one that it wants.
register_scores
register_file::scores_of (const web &parts, bool looks_ahead)
{
  register_scores scores{};
  for (int reg = 0; reg < m_registers; reg++)
    scores[reg]
        = m_users[reg]
                  > (reg == m_pieces[parts[0]].reg ? int (parts.size ()) : 0)
              ? 0
              : -m_saves.costs[reg];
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
  // The copy that another value would need outweighs a few longer instructions.
  int64_t courtesy = 1 + 8 * m_shortening;
  for (int reg = 0; reg < m_registers; reg++)
    scores[reg] += has (m_all.code.short_registers, reg) * shortening
                   - (has (wanted, reg) && scores[reg] <= 0) * courtesy;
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
register_file::ranked (register_set among, const register_scores &scores) const
{
  std::vector<int> order;
  for (int reg : m_order)
    if (has (among, reg))
      order.insert (std::find_if (order.begin (), order.end (), [&] (int other)
                                    { return scores[other] < scores[reg]; }),
                    reg);
  return order;
}

std::optional<web>
register_file::owners_of (const web &parts, int reg) const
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

bool
register_file::displace (const web &parts, int reg)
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

bool
register_file::take_free (const web &parts)
{
  register_set free = usable (parts, m_free);
  if (free != 0)
    put (parts, ranked (free, scores_of (parts, true))[0]);
  return free != 0;
}

bool
register_file::try_move (const web &parts, int reg)
{
  if (!owners_of (parts, reg))
    return false;
  m_journal.clear ();
  m_gain = 0;
  m_is_trying = true;
  put (parts, none);
  bool is_better = displace (parts, reg) && m_gain > 0;
  m_is_trying = false;
  for (auto step = m_journal.rbegin (); !is_better && step != m_journal.rend ();
       ++step)
    put (step->first, step->second);
  return is_better;
}

} // namespace snug::sched::ranges
