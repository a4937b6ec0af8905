// A live range is long and thin, and a gain mostly meets its loss nearby.  So
// each node with an excess searches outwards for itself.  If it finds no
// deficit, all that it reached is chosen, and no later search enters there.

#include "sched/ranges/min-cut.h"

#include <algorithm>

namespace snug::sched::ranges
{

void
min_cut::add_arc (int from, int to, int64_t cost)
{
  m_arcs.push_back ({ to, m_nodes[from].first_arc, cost });
  m_nodes[from].first_arc = int (m_arcs.size ()) - 1;
  m_arcs.push_back ({ from, m_nodes[to].first_arc, 0 });
  m_nodes[to].first_arc = int (m_arcs.size ()) - 1;
}

void
min_cut::set_gain (int node, int64_t gain)
{
  m_nodes[node].excess += gain - m_nodes[node].gain;
  m_nodes[node].gain = gain;
}

// Sends what it can along the path of the present search.  Returns whether that
// search can go on.
bool
min_cut::push (int from, int to, budget &steps)
{
  int64_t amount = std::min (m_nodes[from].excess, -m_nodes[to].excess);
  auto before = [&] (int at) { return m_arcs[m_nodes[at].parent ^ 1].to; };
  for (int at = to; at != from; at = before (at), steps.spend (1))
    amount = std::min (amount, m_arcs[m_nodes[at].parent].room);
  bool is_clear = true;
  for (int at = to; at != from; at = before (at))
    {
      is_clear &= (m_arcs[m_nodes[at].parent].room -= amount) > 0;
      m_arcs[m_nodes[at].parent ^ 1].room += amount;
    }
  m_nodes[to].excess += amount;
  return (m_nodes[from].excess -= amount) > 0 && is_clear;
}

// One search from START.
void
min_cut::drain (int start, budget &steps)
{
  m_queue.assign (1, start);
  m_nodes[start].search = ++m_searches;
  for (size_t head = 0; head < m_queue.size (); head++, steps.spend (1))
    for (int a = m_nodes[m_queue[head]].first_arc; a != none;
         a = m_arcs[a].next)
      if (node &next = m_nodes[m_arcs[a].to];
          m_arcs[a].room > 0 && next.search != m_searches && !next.is_chosen)
        {
          next.search = m_searches;
          next.parent = a;
          m_queue.push_back (m_arcs[a].to);
          if (next.excess < 0 && !push (start, m_arcs[a].to, steps))
            return;
        }
  for (int reached : m_queue)
    m_nodes[reached].is_chosen = true;
}

void
min_cut::solve (budget &steps)
{
  for (node &next : m_nodes)
    next.is_chosen = false;
  for (int start = 0; start < int (m_nodes.size ()); start++)
    while (m_nodes[start].excess > 0 && !m_nodes[start].is_chosen
           && !steps.is_spent ())
      drain (start, steps);
}

} // namespace snug::sched::ranges
