// Chooses the order of each block of one function, and explains the choices.

#ifndef SNUG_PLUGIN_LIVENESS_BLOCK_PLANNER_H
#define SNUG_PLUGIN_LIVENESS_BLOCK_PLANNER_H

#include "plugin/liveness/region-builder.h"
#include "sched/planner.h"

namespace snug::liveness
{

class block_planner
{
public:
  explicit block_planner (std::vector<basic_block> blocks);

  // Returns the order to give GRAPH, which has passed the checker.
  sched::order choose (const sched::region &graph, basic_block bb);

  // Tells -fopt-info what the choices added up to.
  void report (const std::vector<sched::bank> &banks) const;

  bool changed_any () const { return m_changed > 0; }

private:
  struct totals
  {
    sched::pressure peak{};
    int spills = 0;

    void add (const sched::region &graph, const sched::candidate &choice);
  };

  // The search budget of each block, by its index.
  std::map<int, long> m_steps;
  int m_changed = 0;
  totals m_before, m_after;
};

} // namespace snug::liveness

#endif
