// Chooses a set of nodes at the least cost, by a minimum cut.  After a change
// of the nodes' gains it goes on from the flow that it has.

#ifndef SNUG_SCHED_RANGES_MIN_CUT_H
#define SNUG_SCHED_RANGES_MIN_CUT_H

#include "sched/ranges/program.h"

namespace snug::sched::ranges
{

class min_cut
{
public:
  // A gain that outweighs all costs, and a cost that outweighs all such gains.
  static constexpr int64_t must = int64_t{ 1 } << 44,
                           never = int64_t{ 1 } << 62;

  explicit min_cut (int nodes) : m_nodes (nodes) {}

  // It costs COST to choose FROM without TO.
  void add_arc (int from, int to, int64_t cost);
  // What choosing NODE gains, which may be negative.
  void set_gain (int node, int64_t gain);
  // Of the cheapest sets, finds the smallest.
  void solve (budget &steps);
  bool is_chosen (int node) const { return m_nodes[node].is_chosen; }

private:
  struct node
  {
    int64_t gain = 0, excess = 0;
    int first_arc = none;
    // The search that last reached it, and the arc that it came by.
    int search = 0, parent = none;
    bool is_chosen = false;
  };
  // Arcs 2N and 2N + 1 are each other's reverse.
  struct arc
  {
    int to, next;
    int64_t room;
  };

  bool push (int from, int to, budget &steps);
  void sweep (budget &steps);
  void drain (int start, budget &steps);

  std::vector<node> m_nodes;
  std::vector<arc> m_arcs;
  std::vector<int> m_queue;
  int m_searches = 0;
};

} // namespace snug::sched::ranges

#endif
