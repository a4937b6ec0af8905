#include "sched/spill/splits.h"

#include "sched/spill/free-registers.h"

#include <algorithm>
#include <queue>
#include <tuple>

namespace snug::sched
{
namespace
{

// An address keeps its register for the sake of this many rematerialized loads.
constexpr int min_load_remats = 3;
// The same, if the allocator would otherwise spill that address.
constexpr int min_load_remats_to_unspill = 6;
// An in-order core waits for a reload, so it goes this many places early.
constexpr int in_order_lead = 3;

// How a value would come back, from the dearest way to the cheapest.
enum source
{
  needs_store,
  in_memory,
  is_constant,
  source_count
};

// How far away the next use seems, for each point that it really is.
constexpr std::array<int, source_count> distance_weight = { 1, 2, 4 };

// The points between two references to a value.
struct gap
{
  int value;
  live_range range;
  // The user that ends it, or -1 at the end of the block.
  int user;
  bool remats_load = false;
  bool evicted = false;
};

// What does not depend on the choice of anchors.
struct block_facts
{
  block_facts (const region &of, const order_profile &in_order,
               const load_remat_limits &loaded_again);

  const variable &variable_of (int v) const
  {
    return block.variables[block.values[v].variable];
  }
  bool is_shared (int v) const { return shared[block.values[v].variable]; }
  bool can_remat_load (const gap &part) const
  {
    return !is_shared (part.value)
           && position[part.user] <= limits[block.values[part.value].def];
  }
  bool is_borrowed (int v) const { return variable_of (v).borrowable; }
  bool is_left_to_allocator (int v) const
  {
    return is_shared (v) && !is_borrowed (v);
  }
  bool may_leave (int v) const
  {
    return is_left_to_allocator (v) ? whole.spilled[block.values[v].variable]
                                    : block.values[v].width == 1;
  }

  // Other blocks leave a spilled variable in memory, and expect it there.
  bool starts_evicted (const gap &part) const
  {
    return !is_borrowed (part.value)
           && (part.range.first == 0 || part.user < 0);
  }

  const region &block;
  const order_profile &profile;
  const std::vector<int> &position = profile.position;
  const load_remat_limits &limits;
  spill_estimate whole;
  // For each variable: does more than this block's code decide where it lives?
  std::vector<char> shared;

  // Every gap of every value, by value and then by time.
  std::vector<gap> gaps;
};

block_facts::block_facts (const region &of, const order_profile &in_order,
                          const load_remat_limits &loaded_again)
    : block (of), profile (in_order), limits (loaded_again),
      whole (estimate_whole_spills (of, profile)), shared (of.variables.size ())
{
  int lead = block.cpu.window > 0 ? 0 : in_order_lead;
  std::vector<int> places;
  for (int v = 0; v < static_cast<int> (block.values.size ()); v++)
    {
      const value &item = block.values[v];
      if (item.def < 0 || item.live_out
          || variable_of (v).kind != variable::ordinary || is_borrowed (v))
        shared[item.variable] = true;
      places.clear ();
      for (int user : item.users)
        places.push_back (position[user]);
      std::sort (places.begin (), places.end ());
      // Even an evicted value needs a register just after its definition and
      // just before each use.
      int first = item.def < 0 ? 0 : position[item.def] + 2;
      for (int place : places)
        {
          if (first < place - lead || (first == 0 && !is_borrowed (v)))
            gaps.push_back ({ v,
                              { first, std::max (place - lead, 0) - 1 },
                              profile.sequence[place] });
          first = place + 1;
        }
      // A borrowed register is given back before the branch.
      int last = is_borrowed (v) ? block.size () - 2 - lead : block.size ();
      if (item.live_out && first <= last)
        gaps.push_back ({ v, { first, last }, -1 });
    }
}

// One attempt, for one choice of the addresses that stay in registers.
class splitter
{
public:
  splitter (const block_facts &facts, const std::vector<char> &anchors);

  // For each value, how many rematerialized loads have it as an address.
  std::vector<int> load_remats_served () const;
  split_plan finish () const;

private:
  const std::vector<int> &addresses_of (const gap &part) const
  {
    return m_block.nodes[m_block.values[part.value].def].uses;
  }
  std::vector<int> excess_with (int bank, bool evictions_known) const;
  void evict_furthest (int bank);
  void take_back (int bank);
  void add_reload (split &to, const gap &part) const;
  void assign_slots (split_plan &plan) const;

  const block_facts &m_facts;
  const region &m_block;
  std::vector<gap> m_gaps;
};

splitter::splitter (const block_facts &facts, const std::vector<char> &anchors)
    : m_facts (facts), m_block (facts.block)
{
  for (gap part : facts.gaps)
    {
      if (!facts.may_leave (part.value) || anchors[part.value])
        continue;
      part.evicted = facts.starts_evicted (part);
      part.remats_load = facts.can_remat_load (part)
                         && std::all_of (addresses_of (part).begin (),
                                         addresses_of (part).end (),
                                         [&] (int v) { return anchors[v]; });
      m_gaps.push_back (part);
    }
  for (int b = 0; b < static_cast<int> (m_block.banks.size ()); b++)
    if (facts.profile.peak[b] > m_block.banks[b].usable ())
      {
        evict_furthest (b);
        take_back (b);
      }
}

// By how much the pressure exceeds the registers at each point, with the
// evictions so far.  An address lives on until a load could last be
// rematerialized.
std::vector<int>
splitter::excess_with (int bank, bool evictions_known) const
{
  std::vector<int> excess (m_block.size () + 2);
  auto add = [&] (live_range range, int v, int sign)
    {
      if (m_block.values[v].bank != bank)
        return;
      excess[range.first] += sign * m_block.values[v].width;
      excess[range.last + 1] -= sign * m_block.values[v].width;
    };
  std::vector<int> needed_until (m_block.values.size ());
  for (const gap &part : m_gaps)
    {
      if (part.evicted)
        add (part.range, part.value, -1);
      if (part.remats_load && (part.evicted || !evictions_known))
        for (int v : addresses_of (part))
          needed_until[v] = std::max (needed_until[v], part.range.last);
    }
  for (int v = 0; v < static_cast<int> (needed_until.size ()); v++)
    if (needed_until[v] > 0)
      if (int last = range_of (m_block.values[v], m_facts.position).last;
          last < needed_until[v])
        add ({ last + 1, needed_until[v] }, v, 1);
  excess.pop_back ();
  int change = 0;
  for (size_t point = 0; point < excess.size (); point++)
    {
      change += excess[point];
      excess[point] = m_facts.profile.levels[point][bank] + change
                      - m_block.banks[bank].registers;
    }
  return excess;
}

void
splitter::evict_furthest (int bank)
{
  std::vector<int> excess = excess_with (bank, false), waiting;
  for (int g = 0; g < static_cast<int> (m_gaps.size ()); g++)
    if (!m_gaps[g].evicted && m_block.values[m_gaps[g].value].bank == bank)
      waiting.push_back (g);
  std::stable_sort (
      waiting.begin (), waiting.end (), [&] (int a, int b)
        { return m_gaps[a].range.first < m_gaps[b].range.first; });

  // The gaps that have begun, as pairs of their end and their number.
  std::array<std::priority_queue<std::pair<int, int>>, source_count> begun;
  std::vector<char> stored (m_block.values.size ());
  std::vector<int> returning (excess.size () + 1);
  auto next = waiting.begin ();
  for (int point = 0, away = 0; point <= m_block.size (); point++)
    {
      for (; next != waiting.end () && m_gaps[*next].range.first == point;
           ++next)
        {
          const gap &part = m_gaps[*next];
          source from
              = m_facts.variable_of (part.value).kind == variable::constant
                    ? is_constant
                : part.remats_load || stored[part.value]
                        || m_facts.is_left_to_allocator (part.value)
                    ? in_memory
                    : needs_store;
          begun[from].emplace (part.range.last, *next);
        }
      for (away -= returning[point]; away < excess[point];)
        {
          int best = -1, furthest = 0;
          for (int from = 0; from < source_count; from++)
            if (!begun[from].empty ())
              if (int distance = (begun[from].top ().first - point + 1)
                                 * distance_weight[from];
                  distance > furthest)
                std::tie (best, furthest) = std::pair (from, distance);
          if (best < 0)
            break;
          gap &part = m_gaps[begun[best].top ().second];
          begun[best].pop ();
          part.evicted = true;
          stored[part.value] |= !part.remats_load;
          away += m_block.values[part.value].width;
          returning[part.range.last + 1] += m_block.values[part.value].width;
        }
    }
}

// A later eviction can make an earlier one needless.
void
splitter::take_back (int bank)
{
  std::vector<int> room = excess_with (bank, true);
  for (int &count : room)
    count = -count;
  free_registers pool (std::move (room));
  std::vector<gap *> evicted;
  for (gap &part : m_gaps)
    if (part.evicted && !m_facts.starts_evicted (part)
        && m_block.values[part.value].bank == bank)
      evicted.push_back (&part);
  std::stable_sort (evicted.begin (), evicted.end (),
                    [] (const gap *a, const gap *b)
                      {
                        return a->range.last - a->range.first
                               < b->range.last - b->range.first;
                      });
  for (gap *part : evicted)
    if (int width = m_block.values[part->value].width;
        pool.has (part->range, width))
      {
        pool.take (part->range, width);
        part->evicted = false;
      }
}

std::vector<int>
splitter::load_remats_served () const
{
  std::vector<int> served (m_block.values.size ());
  for (const gap &part : m_gaps)
    if (part.evicted && part.remats_load)
      for (int v : addresses_of (part))
        served[v]++;
  return served;
}

// The new reload takes over the users from the end of PART on.
void
splitter::add_reload (split &to, const gap &part) const
{
  const std::vector<int> &position = m_facts.position;
  std::vector<int> all, *earlier = &all;
  if (to.reloads.empty ())
    {
      all = m_block.values[to.value].users;
      std::sort (all.begin (), all.end (),
                 [&] (int a, int b) { return position[a] < position[b]; });
    }
  else
    earlier = &to.reloads.back ().users;
  auto from = std::find (earlier->begin (), earlier->end (), part.user);
  reload added
      = { part.remats_load, part.range.last + 1, { from, earlier->end () } };
  earlier->erase (from, earlier->end ());
  to.reloads.push_back (std::move (added));
}

// A slot is free again after the last user of its value.
void
splitter::assign_slots (split_plan &plan) const
{
  std::vector<std::pair<live_range, split *>> stored;
  for (split &part : plan.splits)
    if (part.slot >= 0)
      stored.emplace_back (
          range_of (m_block.values[part.value], m_facts.position), &part);
  std::stable_sort (stored.begin (), stored.end (),
                    [] (const auto &a, const auto &b)
                      { return a.first.first < b.first.first; });
  // For each bank, pairs of minus the end of a slot's use and its number.
  std::array<std::priority_queue<std::pair<int, int>>, max_banks> in_use;
  int count = 0;
  for (auto [range, part] : stored)
    {
      auto &slots = in_use[m_block.values[part->value].bank];
      if (slots.empty () || -slots.top ().first >= range.first)
        part->slot = count++;
      else
        {
          part->slot = slots.top ().second;
          slots.pop ();
        }
      slots.emplace (-range.last, part->slot);
    }
}

split_plan
splitter::finish () const
{
  split_plan plan;
  spill_estimate &spills = plan.spills;
  spills.cost = callee_save_cost (m_block, m_facts.profile.peak);
  spills.spilled.resize (m_block.variables.size ());
  spills.loaded_again.resize (m_block.variables.size ());
  spills.around.resize (m_block.size ());
  for (size_t v = 0; v < m_block.variables.size (); v++)
    if (m_facts.shared[v] && !m_block.variables[v].borrowable
        && m_facts.whole.spilled[v])
      {
        spills.spilled[v] = true;
        spills.cost += m_block.variables[v].outside_cost;
      }
  auto charge = [&] (int v, int cost, bool counts)
    {
      const variable &item = m_facts.variable_of (v);
      spills.cost += cost;
      if (counts && item.kind != variable::constant)
        spills.instructions += item.width;
    };
  for (int v = 0; v < static_cast<int> (m_block.values.size ()); v++)
    if (m_block.values[v].def >= 0
        && spills.spilled[m_block.values[v].variable])
      charge (v, store_cost (m_facts.variable_of (v)), true);

  for (const gap &part : m_gaps)
    {
      bool borrowed = m_facts.is_borrowed (part.value);
      if (!part.evicted || (part.user < 0 && !borrowed))
        continue;
      const variable &item = m_facts.variable_of (part.value);
      if (plan.splits.empty () || plan.splits.back ().value != part.value)
        plan.splits.push_back ({ part.value, -1, {}, borrowed });
      split &current = plan.splits.back ();
      if (current.slot < 0 && !part.remats_load
          && !m_facts.is_left_to_allocator (part.value))
        {
          current.slot = 0;
          int def = m_block.values[part.value].def;
          spills.around[def < 0 ? m_facts.profile.sequence.front () : def]
              .stores++;
          charge (part.value, store_cost (item), true);
        }
      add_reload (current, part);
      spills
          .around[part.user < 0 ? m_facts.profile.sequence.back () : part.user]
          .reloads++;
      spills.loaded_again[m_block.values[part.value].variable]
          |= part.remats_load;
      charge (part.value, reload_cost (item), !part.remats_load);
      spills.spilled[m_block.values[part.value].variable] = true;
    }
  // What is still too much, the allocator has to split and reload.
  for (int b = 0; b < static_cast<int> (m_block.banks.size ()); b++)
    for (int count : excess_with (b, true))
      spills.cost += cost_unit * std::max (0, count);
  assign_slots (plan);
  plan.unsplit_cost = m_facts.whole.cost;
  return plan;
}

// The addresses of enough loads to be worth a register, if those are
// rematerialized.
std::vector<char>
likely_anchors (const block_facts &facts)
{
  const region &block = facts.block;
  std::vector<int> loads (block.values.size ());
  for (const gap &part : facts.gaps)
    if (facts.can_remat_load (part)
        && facts.whole.spilled[block.values[part.value].variable])
      for (int v : block.nodes[block.values[part.value].def].uses)
        loads[v]++;
  std::vector<char> anchors (loads.size ());
  for (int v = 0; v < static_cast<int> (loads.size ()); v++)
    anchors[v] = loads[v] >= min_load_remats
                 && facts.variable_of (v).kind != variable::fixed
                 && !(facts.is_left_to_allocator (v) && facts.may_leave (v)
                      && loads[v] < min_load_remats_to_unspill);
  return anchors;
}

// Only the edges are known, so this is a guess: a load can be run again until
// the first node that has to follow it for another reason than its result.
load_remat_limits
guess_load_remat_limits (const region &block, const std::vector<int> &position)
{
  load_remat_limits limits (block.size (), -1);
  for (int n = 0; n < block.size (); n++)
    if (block.nodes[n].kind == node::load && !block.nodes[n].succs.empty ())
      {
        limits[n] = block.size ();
        for (const edge &succ : block.nodes[n].succs)
          if (!succ.data || block.nodes[succ.node].kind == node::store)
            limits[n] = std::min (limits[n], position[succ.node]);
      }
  return limits;
}

} // namespace

split_plan
plan_splits (const region &block, const order_profile &profile,
             const load_remat_limits &limits)
{
  block_facts facts (block, profile, limits);
  std::vector<char> anchors = likely_anchors (facts);
  splitter hopeful (facts, anchors);
  std::vector<int> served = hopeful.load_remats_served ();
  bool idle = false;
  for (size_t v = 0; v < anchors.size (); v++)
    if (anchors[v] && served[v] < min_load_remats)
      {
        anchors[v] = false;
        idle = true;
      }
  return idle ? splitter (facts, anchors).finish () : hopeful.finish ();
}

spill_estimate
estimate_spills (const region &block, const order_profile &profile)
{
  if (!block.splits)
    return estimate_whole_spills (block, profile);
  return plan_splits (block, profile,
                      guess_load_remat_limits (block, profile.position))
      .spills;
}

} // namespace snug::sched
