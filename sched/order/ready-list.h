// The candidates of a strategy that places nodes from the bottom up.

#ifndef SNUG_SCHED_ORDER_READY_LIST_H
#define SNUG_SCHED_ORDER_READY_LIST_H

#include "sched/region.h"

#include <algorithm>
#include <queue>

namespace snug::sched
{

// Holds the nodes whose successors are all placed.  To keep a pick cheap in a
// wide graph it offers only some: the newly freed ones, and those that come
// last in a guiding order.
class ready_list
{
public:
  ready_list (const region &block, const order &guide, size_t capacity)
      : m_block (block), m_guide (guide), m_rank (positions_in (guide)),
        m_capacity (capacity), m_waiting (guide.size ())
  {
    for (int n = 0; n < block.size (); n++)
      {
        m_waiting[n] = block.nodes[n].succs.size ();
        if (m_waiting[n] == 0)
          m_reserve.push (m_rank[n]);
      }
    refill ();
  }

  const std::vector<int> &offered () const { return m_offered; }
  int rank (int n) const { return m_rank[n]; }

  void take (int n)
  {
    m_offered.erase (std::find (m_offered.begin (), m_offered.end (), n));
    while (m_offered.size () > m_capacity)
      {
        auto earliest = std::min_element (m_offered.begin (), m_offered.end (),
                                          [&] (int a, int b)
                                            { return m_rank[a] < m_rank[b]; });
        m_reserve.push (m_rank[*earliest]);
        *earliest = m_offered.back ();
        m_offered.pop_back ();
      }
    refill ();
    for (const edge &pred : m_block.nodes[n].preds)
      if (--m_waiting[pred.node] == 0)
        {
          if (m_offered.size () < 2 * m_capacity)
            m_offered.push_back (pred.node);
          else
            m_reserve.push (m_rank[pred.node]);
        }
  }

private:
  void refill ()
  {
    for (; m_offered.size () < m_capacity && !m_reserve.empty ();
         m_reserve.pop ())
      m_offered.push_back (m_guide[m_reserve.top ()]);
  }

  const region &m_block;
  const order &m_guide;
  std::vector<int> m_rank;
  size_t m_capacity;
  std::vector<size_t> m_waiting;
  std::vector<int> m_offered;
  // The ranks of the ready nodes that are not on offer.
  std::priority_queue<int> m_reserve;
};

} // namespace snug::sched

#endif
