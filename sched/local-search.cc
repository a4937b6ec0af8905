// A move takes one node and slides it up or down.  Whenever it meets a node
// that it may not pass, that node joins it and the group slides on.  One slide
// prices every place on the way, and the cheapest is kept.

#include "sched/local-search.h"

#include "sched/pressure.h"

#include <algorithm>
#include <cstdint>

namespace snug::sched
{
namespace
{

// The pressure of all banks in one word, 16 bits each, so that one addition
// updates them all.
using packed = int64_t;
constexpr int lane_bits = 16;

class search
{
public:
  search (const region &block, const order &start,
          const std::vector<char> &in_memory);
  long slide (int place, int direction, int reach, int slack);
  order &result () { return m_order; }
  long price_at (int place) const { return price (m_pressure[place + 1]); }

private:
  long price (packed level) const
  {
    long total = 0;
    for (int b = 0; b < m_banks; b++, level >>= lane_bits)
      {
        long over = (level & 0xffff) - m_threshold[b];
        if (over > 0)
          total += over * (over + 0);
      }
    return total;
  }
  packed effect (int n) const;
  void rebuild (int first, int last);

  const region &m_block;
  int m_banks;
  pressure m_threshold{};
  order m_order;
  std::vector<int> m_position;
  std::vector<packed> m_weight, m_defined, m_effect, m_pressure;
  std::vector<int> m_last_user;
  std::vector<int> m_blocked, m_touched;
  std::vector<int> m_group;
  int m_stamp = 0;
};

search::search (const region &block, const order &start,
                const std::vector<char> &in_memory)
    : m_block (block), m_banks (block.banks.size ()), m_order (start),
      m_position (positions_in (start)), m_weight (block.values.size ()),
      m_defined (start.size ()), m_effect (start.size ()),
      m_pressure (start.size () + 1), m_last_user (block.values.size (), -1),
      m_blocked (start.size ()), m_touched (block.values.size ())
{
  for (int b = 0; b < m_banks; b++)
    m_threshold[b] = block.banks[b].registers - 2;
  for (size_t v = 0; v < block.values.size (); v++)
    {
      const value &item = block.values[v];
      if (in_memory[item.variable] || (item.users.empty () && !item.live_out))
        continue;
      packed weight = packed{ item.width } << (item.bank * lane_bits);
      (item.def < 0 ? m_pressure[0] : m_defined[item.def]) += weight;
      if (!item.live_out)
        m_weight[v] = weight;
    }
  rebuild (0, block.size () - 1);
}

packed
search::effect (int n) const
{
  packed total = m_defined[n];
  for (int v : m_block.nodes[n].uses)
    if (m_last_user[v] == n)
      total -= m_weight[v];
  return total;
}

// Brings everything up to date after the places FIRST to LAST were permuted.
void
search::rebuild (int first, int last)
{
  for (int place = first; place <= last; place++)
    m_position[m_order[place]] = place;
  for (int place = first; place <= last; place++)
    for (int v : m_block.nodes[m_order[place]].uses)
      if (m_last_user[v] < 0 || m_position[m_last_user[v]] < place)
        m_last_user[v] = m_order[place];
  for (int place = first; place <= last; place++)
    m_pressure[place + 1]
        = m_pressure[place]
          + (m_effect[m_order[place]] = effect (m_order[place]));
}

long
search::slide (int place, int direction, int reach, int slack)
{
  int end = std::clamp (place + direction * reach, 0, m_block.size () - 1);
  int first = std::min (place, end), last = std::max (place, end);
  // Partition the window into the group and the rest.
  m_stamp++;
  m_group.clear ();
  static std::vector<int> saved;
  m_blocked[m_order[place]] = m_stamp;
  int stop = place;
  saved.assign (m_order.begin () + first, m_order.begin () + last + 1);
  int out = place;
  for (int p = place; p != end + direction; p += direction)
    {
      int n = m_order[p];
      if (m_blocked[n] == m_stamp)
        {
          m_group.push_back (n);
          for (const edge &e :
               direction > 0 ? m_block.nodes[n].succs : m_block.nodes[n].preds)
            m_blocked[e.node] = m_stamp;
        }
      else
        {
          m_order[out] = n;
          out += direction;
          stop = p;
        }
    }
  for (int n : m_group)
    {
      m_order[out] = n;
      out += direction;
    }
  if (stop == place)
    return last - first + 1;
  long before = 0, after = 0;
  for (int p = first; p < last; p++)
    before += price (m_pressure[p + 1]);
  rebuild (first, last);
  for (int p = first; p < last; p++)
    after += price (m_pressure[p + 1]);
  if (after > before + slack)
    {
      std::copy (saved.begin (), saved.end (), m_order.begin () + first);
      rebuild (first, last);
    }
  return last - first + 1;
}

} // namespace

order
lower_pressure (const region &block, const order &start,
                const std::vector<char> &in_memory, long steps,
                random_source &random)
{
  search state (block, start, in_memory);
  while (steps > 0)
    {
      int place = random.below (block.size ());
      int reach = 1 + random.below (2 << random.below (7));
      steps -= 2 + state.slide (place, random.below (2) ? 1 : -1, reach, 0);
    }
  return state.result ();
}

} // namespace snug::sched
