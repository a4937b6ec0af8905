// A piece has two nodes: "in a register" and "dirty", of which the second
// implies the first.  A load is paid where the first turns on, and a store
// where the second turns off, so one minimum cut places both.
//
// The values compete in a Dutch auction.  Each slot that lacks registers
// has a price, which starts high and falls to nothing.  In each round a value
// takes the pieces that are now worth their price and still have room.  So
// registers go first to where they save the most for the time that they are
// held.

#include "sched/ranges/placement.h"

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <deque>

namespace snug::sched::ranges
{

placer::placer (const layout &all, int value)
    : m_all (all), m_range (all.ranges[value]),
      m_is_stored (!all.code.values[value].is_rematerializable),
      m_cut (int (m_range.pieces.size ()) * (1 + m_is_stored))
{
  for (int p : m_range.pieces)
    if (const piece &part = all.pieces[p];
        m_is_stored && dirty_node (part) != part.index)
      m_cut.add_arc (dirty_node (part), part.index, min_cut::never);
  for (int l : m_range.links)
    {
      const link &joint = all.links[l];
      const piece &from = all.pieces[joint.from], &to = all.pieces[joint.to];
      auto cost = [&] (int each)
        { return joint.is_open ? joint.cost_of (each) : min_cut::never; };
      m_cut.add_arc (to.index, from.index, cost (all.load_cost_on (joint)));
      if (m_is_stored)
        m_cut.add_arc (dirty_node (from), dirty_node (to), cost (store_cost));
    }
}

// A write to a register leaves the spill slot out of date.
int
placer::dirty_node (const piece &part) const
{
  return part.use && part.use->writes
             ? part.index
             : int (m_range.pieces.size ()) + part.index;
}

bool
placer::in_register (const piece &part) const
{
  return m_cut.is_chosen (part.index);
}

bool
placer::is_dirty (const piece &part) const
{
  return m_is_stored && m_cut.is_chosen (dirty_node (part));
}

int64_t
placer::cost () const
{
  int64_t total = 0;
  for (int p : m_range.pieces)
    if (const piece &part = m_all.pieces[p]; !in_register (part))
      total += m_all.memory_cost (part);
  for (int l : m_range.links)
    {
      const link &joint = m_all.links[l];
      const piece &from = m_all.pieces[joint.from],
                  &to = m_all.pieces[joint.to];
      if (!in_register (from) && in_register (to))
        total += joint.cost_of (m_all.load_cost_on (joint));
      if (is_dirty (from) && !is_dirty (to))
        total += joint.cost_of (store_cost);
    }
  return total;
}

bool
placer::solve (const std::function<int64_t (const piece &)> &price_of,
               budget &steps)
{
  std::vector<std::pair<int, bool>> demands;
  for (int p : m_range.pieces)
    {
      const piece &part = m_all.pieces[p];
      int64_t due = part.needs_register () ? -min_cut::must : price_of (part);
      // There is no slot yet to store to.
      if (m_is_stored && m_all.code.blocks[part.block].is_frameless
          && due != min_cut::must)
        {
          m_cut.set_gain (dirty_node (part), min_cut::must);
          due = -min_cut::must;
        }
      if (std::abs (due) == min_cut::must)
        demands.emplace_back (part.index, due < 0);
      m_cut.set_gain (part.index, m_all.memory_cost (part) - due);
    }
  steps.spend (int64_t (m_range.pieces.size ()));
  m_cut.solve (steps);
  return !steps.is_spent ()
         && std::all_of (
             demands.begin (), demands.end (), [&] (auto demand)
               { return m_cut.is_chosen (demand.first) == demand.second; });
}

namespace
{

// Below this share of the hottest block, one last round serves all.
constexpr int coldest_share = 300;
// Each round's price is this much lower.  Smaller steps gain next to nothing.
constexpr int price_ratio = 6;

class auction
{
public:
  auction (layout &all, budget &steps);
  bool run ();

private:
  struct bidder
  {
    int value;
    placer choice;
    // What all its references would cost in memory, and the price of all of it.
    int64_t worth = 0, size = 0;
    bool is_content = false;
  };

  int64_t size_of (const piece &part) const
  {
    return m_before[part.end] - m_before[part.first];
  }
  bool has_room (const piece &part) const;
  void move (piece &part, bool in_register);
  void enrol (int value);
  bool bid (bidder &next, int64_t price);

  layout &m_all;
  budget &m_steps;
  // The free registers of each slot that lacks some.  For every slot, how many
  // of those come before it.
  std::vector<int> m_room, m_before;
  // For each instruction, how many of its operands are in memory.
  std::vector<int> m_folded;
  std::deque<bidder> m_bidders;
};

auction::auction (layout &all, budget &steps)
    : m_all (all), m_steps (steps), m_before (1),
      m_folded (all.code.instructions.size ())
{
  for (int slot = 0; slot < all.code.slots (); slot++)
    {
      if (all.excess (slot) > 0)
        m_room.push_back (-all.excess (slot));
      m_before.push_back (int (m_room.size ()));
    }
  for (int value = 0; value < int (all.ranges.size ()); value++)
    enrol (value);
}

bool
auction::has_room (const piece &part) const
{
  return std::all_of (m_room.begin () + m_before[part.first],
                      m_room.begin () + m_before[part.end],
                      [] (int room) { return room > 0; });
}

void
auction::move (piece &part, bool in_register)
{
  if (part.in_register == in_register)
    return;
  part.in_register = in_register;
  int change = in_register ? -1 : 1;
  for (int slot = m_before[part.first]; slot < m_before[part.end]; slot++)
    m_room[slot] += change;
  assert (in_register || !part.needs_register ());
  if (part.use)
    m_folded[part.at] += change;
}

// A value starts with just its references in registers.
void
auction::enrol (int value)
{
  int64_t worth = 0, size = 0;
  for (int p : m_all.ranges[value].pieces)
    {
      piece &part = m_all.pieces[p];
      part.is_dirty = !m_all.code.values[value].is_rematerializable;
      size += size_of (part);
      if (!part.use)
        continue;
      worth += m_all.frequency_of (part)
               * (part.use->reads * (load_cost + m_all.delay_of (part))
                  + part.use->writes * store_cost);
    }
  if (size == 0)
    return;
  m_bidders.push_back ({ value, placer (m_all, value), worth, size });
  for (int p : m_all.ranges[value].pieces)
    if (piece &part = m_all.pieces[p]; !part.use)
      move (part, false);
}

bool
auction::bid (bidder &next, int64_t price)
{
  auto price_of = [&] (const piece &part)
    {
      if (!part.in_register && !has_room (part))
        return min_cut::must;
      if (part.use && part.in_register && m_folded[part.at] > 0)
        return -min_cut::must;
      return std::min (price * size_of (part), min_cut::must / 2);
    };
  if (!next.choice.solve (price_of, m_steps))
    return false;
  next.is_content = true;
  for (int p : m_all.ranges[next.value].pieces)
    {
      piece &part = m_all.pieces[p];
      move (part, next.choice.in_register (part));
      part.is_dirty = next.choice.is_dirty (part);
      next.is_content &= part.in_register;
    }
  return true;
}

bool
auction::run ()
{
  std::vector<bidder *> order;
  int64_t price = 0;
  for (bidder &next : m_bidders)
    {
      order.push_back (&next);
      price = std::max (price, next.worth);
    }
  auto density
      = [] (const bidder *next) { return next->worth / (next->size + 1); };
  std::stable_sort (order.begin (), order.end (),
                    [&] (const bidder *a, const bidder *b)
                      { return density (a) > density (b); });
  int64_t least = 0;
  for (const block &next : m_all.code.blocks)
    least = std::max (least, next.frequency / coldest_share);
  for (;; price = price <= least ? 0 : price / price_ratio)
    {
      for (bidder *next : order)
        if (!next->is_content && next->worth >= price && !bid (*next, price))
          return false;
      if (price == 0)
        break;
    }
  return std::all_of (m_room.begin (), m_room.end (),
                      [] (int room) { return room >= 0; });
}

} // namespace

bool
place_all (layout &all, budget &steps)
{
  return auction (all, steps).run ();
}

} // namespace snug::sched::ranges
