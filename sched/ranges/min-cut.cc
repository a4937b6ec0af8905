// A live range is long and thin, and a gain mostly meets its loss nearby.  So
// each node with an excess searches outwards for itself.  If it finds no
// deficit, all that it reached is chosen, and no later search enters there.
// Many such searches over one stretch would be quadratic, so now and then a
// sweep gathers the excesses at its end.

#include "sched/ranges/min-cut.h"

#include <algorithm>
#include <cassert>

namespace snug::sched::ranges
{

void
min_cut::add_arc (int from, int to, int64_t cost)
{
  assert (cost >= 0);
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
  assert (amount > 0);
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

// Searches backwards from all deficits at once, and moves each excess along the
// tree that this gives.
void
min_cut::sweep (budget &steps)
{
  m_queue.clear ();
  m_searches++;
  for (int at = 0; at < int (m_nodes.size ()); at++)
    if (m_nodes[at].excess < 0)
      {
        m_nodes[at].search = m_searches;
        m_queue.push_back (at);
      }
  size_t deficits = m_queue.size ();
  for (size_t head = 0; head < m_queue.size (); head++)
    for (int a = m_nodes[m_queue[head]].first_arc; a != none;
         a = m_arcs[a].next)
      if (node &next = m_nodes[m_arcs[a].to];
          m_arcs[a ^ 1].room > 0 && next.search != m_searches)
        {
          next.search = m_searches;
          next.parent = a ^ 1;
          m_queue.push_back (m_arcs[a].to);
        }
  steps.spend (int64_t (m_queue.size ()));
  for (size_t i = m_queue.size (); i-- > deficits;)
    if (node &from = m_nodes[m_queue[i]]; from.excess > 0)
      {
        arc &way = m_arcs[from.parent];
        int64_t amount = std::min (from.excess, way.room);
        way.room -= amount;
        m_arcs[from.parent ^ 1].room += amount;
        from.excess -= amount;
        m_nodes[way.to].excess += amount;
      }
}

void
min_cut::solve (budget &steps)
{
  for (node &next : m_nodes)
    next.is_chosen = false;
  // About what a sweep costs.
  int64_t patience = int64_t (m_nodes.size () + m_arcs.size () / 4),
          until = steps.left () - patience;
  for (int start = 0; start < int (m_nodes.size ()) && !steps.is_spent ();)
    if (m_nodes[start].excess <= 0 || m_nodes[start].is_chosen)
      start++;
    else if (steps.left () > until)
      drain (start, steps);
    else
      {
        sweep (steps);
        until = steps.left () - patience;
        start = 0;
      }
}

} // namespace snug::sched::ranges
