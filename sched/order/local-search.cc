// A move takes one node and slides it up or down.  Whenever it meets a node
// that it may not pass, that node joins it and the group slides on, so a whole
// expression can change places in one move.  Only the points in between are
// priced again, and a move is undone if it raises their price.

#include "sched/order/local-search.h"

#include "sched/pressure.h"

#include <algorithm>
#include <cstdint>

namespace snug::sched
{
namespace
{

// The pressure of all banks in one word, so that one addition updates them all.
using packed = uint64_t;
constexpr int lane_bits = 64 / max_banks;
constexpr packed lane_mask = (packed{ 1 } << lane_bits) - 1;

// Pressure starts to cost this far below the limit.  That keeps moves that are
// free today from using up the room that later ones need.
constexpr int margin = 8;
// A slide is 1 to 2^reach_bits places long, and more often short.
constexpr int reach_bits = 7;
// Keeps a node that advances a variable late; see node::steps.
constexpr int early_step_price = 4;
// What a slide of any length costs to set up, in steps.
constexpr int slide_overhead = 3;

class search
{
public:
  search (const region &block, const order &start,
          const std::vector<char> &in_memory);

  // Tries to move the node at FROM to TO.
  void slide (int from, int to);
  order &result () { return m_order; }

private:
  long price (int first, int last) const;
  void update (int first, int last);

  const region &m_block;
  order m_order;
  std::vector<int> m_position;
  // For each value what its last use frees, and for each node what it defines.
  std::vector<packed> m_freed, m_defined;
  std::vector<int> m_last_user;
  // For each point.
  std::vector<packed> m_pressure;
  // A node is in the sliding group if its entry equals m_slide.
  std::vector<long> m_joins;
  long m_slide = 0;
  std::vector<int> m_group, m_saved;
};

search::search (const region &block, const order &start,
                const std::vector<char> &in_memory)
    : m_block (block), m_order (start), m_position (positions_in (start)),
      m_freed (block.values.size ()), m_defined (start.size ()),
      m_last_user (block.values.size (), -1), m_pressure (start.size () + 1),
      m_joins (start.size ())
{
  for (size_t v = 0; v < block.values.size (); v++)
    {
      const value &item = block.values[v];
      if (in_memory[item.variable] || (item.users.empty () && !item.live_out))
        continue;
      packed weight = packed (item.width) << (item.bank * lane_bits);
      (item.def < 0 ? m_pressure[0] : m_defined[item.def]) += weight;
      m_freed[v] = item.live_out ? 0 : weight;
    }
  update (0, block.size () - 1);
}

// The price of the points between the places FIRST and LAST.
long
search::price (int first, int last) const
{
  long total = 0;
  for (size_t b = 0; b < m_block.banks.size (); b++)
    {
      long free_up_to = m_block.banks[b].usable () - margin;
      for (int point = first + 1; point <= last; point++)
        {
          long over = std::max (
              0L, long (m_pressure[point] >> (b * lane_bits) & lane_mask)
                      - free_up_to);
          total += over * over;
        }
    }
  return total;
}

// Catches up after the nodes in the places FIRST to LAST were permuted.
void
search::update (int first, int last)
{
  for (int place = first; place <= last; place++)
    m_position[m_order[place]] = place;
  for (int place = first; place <= last; place++)
    for (int v : m_block.nodes[m_order[place]].uses)
      if (m_last_user[v] < 0 || m_position[m_last_user[v]] < place)
        m_last_user[v] = m_order[place];
  for (int place = first; place <= last; place++)
    {
      int n = m_order[place];
      packed level = m_pressure[place] + m_defined[n];
      for (int v : m_block.nodes[n].uses)
        if (m_last_user[v] == n)
          level -= m_freed[v];
      m_pressure[place + 1] = level;
    }
}

void
search::slide (int from, int to)
{
  auto [first, last] = std::minmax (from, to);
  int direction = to > from ? 1 : -1;
  m_saved.assign (m_order.begin () + first, m_order.begin () + last + 1);
  m_group.clear ();
  m_joins[m_order[from]] = ++m_slide;
  long penalty = 0;
  int next = from;
  for (int place = from; place != to + direction; place += direction)
    {
      int n = m_order[place];
      if (m_joins[n] != m_slide)
        {
          m_order[next] = n;
          next += direction;
          continue;
        }
      const node &item = m_block.nodes[n];
      m_group.push_back (n);
      for (const edge &link : direction > 0 ? item.succs : item.preds)
        m_joins[link.node] = m_slide;
      if (direction < 0 && item.steps)
        penalty = early_step_price;
    }
  if (next == from)
    return;
  for (int n : m_group)
    {
      m_order[next] = n;
      next += direction;
    }

  long before = price (first, last);
  update (first, last);
  if (price (first, last) + penalty > before)
    {
      std::copy (m_saved.begin (), m_saved.end (), m_order.begin () + first);
      update (first, last);
    }
}

} // namespace

order
lower_pressure (const region &block, const order &start,
                const std::vector<char> &in_memory, long steps,
                random_source &random)
{
  search state (block, start, in_memory);
  while (steps > 0 && block.size () > 1)
    {
      int from = random.below (block.size ());
      int reach = 1 + random.below (2 << random.below (reach_bits));
      int to = std::clamp (random.below (2) ? from + reach : from - reach, 0,
                           block.size () - 1);
      state.slide (from, to);
      steps -= slide_overhead + std::abs (to - from);
    }
  return std::move (state.result ());
}

} // namespace snug::sched
