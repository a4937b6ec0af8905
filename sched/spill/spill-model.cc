#include "sched/spill/spill-model.h"

#include "sched/spill/free-registers.h"

#include <algorithm>

namespace snug::sched
{
namespace
{

// A stretch between two references to a value, over which it could be in
// memory.
struct gap
{
  live_range range;
  int variable;
  // True if an instruction of this block reads the value at the end.
  bool reloads;
};

// A variable that is live where registers are short.
struct contender
{
  int variable;
  long excess_points = 0;
  // What spilling it costs, and then that cost for each point of excess
  // pressure.
  long cost = 0;
  // Its gaps.
  int first_gap = 0, end_gap = 0;
};

class bank_allocation
{
public:
  bank_allocation (const region &block, const std::vector<int> &position,
                   const std::vector<pressure> &profile, int bank);
  void add_to (spill_estimate &estimate);

private:
  int excess_points (live_range range) const
  {
    return m_excess_before[range.last + 1] - m_excess_before[range.first];
  }
  void add_gap (live_range range, int variable, bool reloads);
  void add_value (const value &item);
  std::vector<contender> rank_contenders ();

  const region &m_block;
  const std::vector<int> &m_position;
  // How many of the points before each one have too much pressure.
  std::vector<int> m_excess_before;
  // What is free at each point if no gap has a register, as differences until
  // the constructor ends.
  std::vector<int> m_free;
  std::vector<gap> m_gaps;
  std::vector<int> m_stores, m_reads;
  std::vector<int> m_places;
};

bank_allocation::bank_allocation (const region &block,
                                  const std::vector<int> &position,
                                  const std::vector<pressure> &profile,
                                  int bank)
    : m_block (block), m_position (position),
      m_excess_before (profile.size () + 1), m_free (profile.size () + 1),
      m_stores (block.variables.size ()), m_reads (block.variables.size ())
{
  int limit = block.banks[bank].usable ();
  for (size_t point = 0; point < profile.size (); point++)
    m_excess_before[point + 1]
        = m_excess_before[point] + (profile[point][bank] > limit);
  for (const value &item : block.values)
    if (item.bank == bank
        && block.variables[item.variable].kind != variable::fixed)
      add_value (item);
  m_free.pop_back ();
  int released = 0;
  for (size_t point = 0; point < profile.size (); point++)
    {
      released += m_free[point];
      m_free[point] = limit - profile[point][bank] + released;
    }
}

// A gap that is never short of registers keeps its own, whatever happens.
void
bank_allocation::add_gap (live_range range, int variable, bool reloads)
{
  if (range.first > range.last || excess_points (range) == 0)
    return;
  m_gaps.push_back ({ range, variable, reloads });
  m_free[range.first] += m_block.variables[variable].width;
  m_free[range.last + 1] -= m_block.variables[variable].width;
}

void
bank_allocation::add_value (const value &item)
{
  m_stores[item.variable] += item.def >= 0;
  m_reads[item.variable] += static_cast<int> (item.users.size ());
  m_places.clear ();
  for (int user : item.users)
    m_places.push_back (m_position[user]);
  if (m_places.size () > 1)
    std::sort (m_places.begin (), m_places.end ());

  // Even a spilled value needs a register just after its definition and just
  // before each use.
  int start = item.def < 0 ? 0 : m_position[item.def] + 2;
  for (int place : m_places)
    {
      add_gap ({ start, place - 1 }, item.variable, true);
      start = place + 1;
    }
  if (item.live_out)
    add_gap ({ start, static_cast<int> (m_position.size ()) }, item.variable,
             false);
}

// LRA misses about a quarter of its chances to reuse a reloaded value.
int
inherited_cost (const variable &item)
{
  return reload_cost (item) / 4;
}

std::vector<contender>
bank_allocation::rank_contenders ()
{
  std::stable_sort (m_gaps.begin (), m_gaps.end (),
                    [] (const gap &a, const gap &b)
                      { return a.variable < b.variable; });
  std::vector<contender> result;
  for (int g = 0; g < static_cast<int> (m_gaps.size ()); g++)
    {
      int v = m_gaps[g].variable;
      const variable &item = m_block.variables[v];
      if (result.empty () || result.back ().variable != v)
        {
          contender &added = result.emplace_back ();
          added.variable = v;
          added.first_gap = g;
          added.cost = 1 + item.outside_cost
                       + long{ m_stores[v] } * store_cost (item)
                       + long{ m_reads[v] } * reload_cost (item);
        }
      result.back ().end_gap = g + 1;
      result.back ().excess_points
          += excess_points (m_gaps[g].range) * item.width;
    }
  constexpr int fraction_bits = 20;
  for (contender &item : result)
    item.cost = (item.cost << fraction_bits) / item.excess_points;
  std::sort (result.begin (), result.end (),
             [] (const contender &a, const contender &b)
               {
                 return a.cost != b.cost ? a.cost > b.cost
                                         : a.variable < b.variable;
               });
  return result;
}

void
bank_allocation::add_to (spill_estimate &estimate)
{
  // Where even spilling everything is not enough, LRA splits and reloads.
  for (int count : m_free)
    estimate.cost += cost_unit * std::max (0, -count);
  free_registers pool (m_free);

  std::vector<gap> reloads;
  for (const contender &next : rank_contenders ())
    {
      const variable &item = m_block.variables[next.variable];
      auto first = m_gaps.begin () + next.first_gap,
           end = m_gaps.begin () + next.end_gap;
      if (std::all_of (first, end, [&] (const gap &part)
                         { return pool.has (part.range, item.width); }))
        {
          std::for_each (first, end, [&] (const gap &part)
                           { pool.take (part.range, item.width); });
          continue;
        }
      estimate.spilled[next.variable] = true;
      size_t before = reloads.size ();
      std::copy_if (first, end, std::back_inserter (reloads),
                    [] (const gap &part) { return part.reloads; });
      int others = m_reads[next.variable]
                   - static_cast<int> (reloads.size () - before);
      estimate.cost += item.outside_cost
                       + long{ m_stores[next.variable] } * store_cost (item)
                       + long{ others } * inherited_cost (item);
      if (item.kind != variable::constant)
        estimate.instructions += m_stores[next.variable] * item.width;
    }

  std::stable_sort (reloads.begin (), reloads.end (),
                    [] (const gap &a, const gap &b)
                      {
                        return a.range.last - a.range.first
                               < b.range.last - b.range.first;
                      });
  for (const gap &part : reloads)
    {
      const variable &item = m_block.variables[part.variable];
      if (part.range.first > 0 && pool.has (part.range, item.width))
        {
          pool.take (part.range, item.width);
          estimate.cost += inherited_cost (item);
        }
      else
        {
          estimate.cost += reload_cost (item);
          estimate.instructions
              += item.kind != variable::constant ? item.width : 0;
        }
    }
}

} // namespace

// A constant comes back by an instruction that needs no memory.
int
reload_cost (const variable &item)
{
  return item.kind == variable::constant ? cost_unit / 2
                                         : cost_unit * item.width;
}

int
store_cost (const variable &item)
{
  return item.kind == variable::constant ? 0 : cost_unit * item.width;
}

long
callee_save_cost (const region &block, const pressure &peak)
{
  long cost = 0;
  for (size_t b = 0; b < block.banks.size (); b++)
    {
      const bank &item = block.banks[b];
      cost
          += long{ item.save_cost }
             * std::max (0, std::min (peak[b], item.usable ()) - item.paid_for);
    }
  return cost;
}

spill_estimate
estimate_whole_spills (const region &block, const order_profile &profile)
{
  spill_estimate estimate;
  estimate.cost = callee_save_cost (block, profile.peak);
  estimate.spilled.resize (block.variables.size ());
  estimate.loaded_again.resize (block.variables.size ());
  for (int b = 0; b < static_cast<int> (block.banks.size ()); b++)
    if (profile.peak[b] > block.banks[b].usable ())
      bank_allocation (block, profile.position, profile.levels, b)
          .add_to (estimate);
  return estimate;
}

} // namespace snug::sched
