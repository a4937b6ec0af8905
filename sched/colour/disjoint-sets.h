// Sets of numbers that can be joined.

#ifndef SNUG_SCHED_COLOUR_DISJOINT_SETS_H
#define SNUG_SCHED_COLOUR_DISJOINT_SETS_H

#include <numeric>
#include <vector>

namespace snug::sched::colouring
{

class disjoint_sets
{
public:
  explicit disjoint_sets (int size = 0) : m_parent (size)
  {
    std::iota (m_parent.begin (), m_parent.end (), 0);
  }
  // Returns a new number, which is a set of its own.
  int add () { return m_parent.emplace_back (m_parent.size ()); }
  int size () const { return m_parent.size (); }
  // The number that stands for the set of ITEM.
  int find (int item)
  {
    while (m_parent[item] != item)
      item = m_parent[item] = m_parent[m_parent[item]];
    return item;
  }
  // The number that stood for B then stands for both.
  void join (int a, int b) { m_parent[find (a)] = find (b); }

private:
  std::vector<int> m_parent;
};

} // namespace snug::sched::colouring

#endif
