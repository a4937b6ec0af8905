// States a region's register allocation as a colouring problem.

#ifndef SNUG_PLUGIN_VECTOR_LANES_GRAPH_H
#define SNUG_PLUGIN_VECTOR_LANES_GRAPH_H

#include "plugin/vector/lanes/flow.h"

namespace snug::lanes
{

// Walks over a region, knowing the variable that each lane stands for.  The
// sets and uses of a lane that reach one another are one variable, and the
// variables that an insn names together are a group.
class region_graph
{
public:
  region_graph (flow &function, const std::vector<block *> &region);

  // Fills in PROBLEM.  Returns why the region cannot be allocated, if so.
  std::optional<obstacle> build ();

  // A register for each variable, if any are found that leave IRA enough.
  std::optional<std::vector<int>> solve (uint64_t seed) const;

  // What is known at one step.
  struct visit
  {
    block &where;
    const step &next;
    // The first variable of each operand.
    const std::vector<int> &variables;
    // The state before the step.
    const cursor &point;
  };
  // Calls VISITOR for each step of the region, in order.
  void walk (const std::function<void (const visit &)> &visitor);

  // The variable of a lane that is live at the step being visited.
  int variable_of (int lane) const
  {
    return lane < bank_size
               ? lane
               : m_variable_base[m_node[lane]] + m_flow.numbers.index (lane);
  }

  // The lanes that are live after the step and hold what its source holds, for
  // lane OFFSET of a copy.  The copy is redundant if its target shares with
  // one.
  std::vector<int> copy_partners (const visit &at, int offset) const;

  colouring_problem problem;
  // The most values that are live at once.
  int pressure = 0;

private:
  void walk_nodes (const std::function<void (block &, const step &,
                                             const std::vector<int> &)> &);
  void make_groups ();
  void conflict (int a, int b);
  void add_conflicts (const visit &at);
  void add_separations (const visit &at);
  void add_tie (const visit &at);
  void add_demands (const visit &at, int position);

  flow &m_flow;
  const std::vector<block *> &m_region;
  cursor m_point;
  std::optional<obstacle> m_obstacle;
  // A node is one setting of some lanes, or their arrival in a block.
  disjoint_sets m_nodes;
  std::vector<int> m_node, m_first_node_of_block;
  // For each node, the variable that lane 0 of its register would be.
  std::vector<int> m_variable_base;
};

// What a move in BB costs.  Both its size and its frequency count.
int64_t move_weight (basic_block bb);

} // namespace snug::lanes

#endif
