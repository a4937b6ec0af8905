// Chooses the order of each block of one function, and explains the choices.

#ifndef SNUG_PLUGIN_SCALAR_LIVENESS_BLOCK_PLANNER_H
#define SNUG_PLUGIN_SCALAR_LIVENESS_BLOCK_PLANNER_H

#include "plugin/scalar/liveness/region-builder.h"
#include "sched/order/planner.h"

namespace snug::liveness
{

class block_planner
{
public:
  explicit block_planner (std::vector<basic_block> blocks);

  // Returns the order to give GRAPH.
  sched::order choose (const sched::region &graph, basic_block bb);

  // Tells -fopt-info what the choices added up to, given the indexes of the
  // blocks that took a new order.
  void report (const std::vector<sched::bank> &banks,
               const std::set<int> &reordered) const;

private:
  struct forecast
  {
    sched::pressure peak{};
    int spills = 0;
  };

  // Both by block index: the search budget, and the old and the chosen order.
  std::map<int, long> m_steps;
  std::map<int, std::pair<forecast, forecast>> m_choices;
};

} // namespace snug::liveness

#endif
