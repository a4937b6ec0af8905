// Chooses the order of a region.

#ifndef SNUG_SCHED_PLANNER_H
#define SNUG_SCHED_PLANNER_H

#include "sched/liveness-strategy.h"
#include "sched/spill-model.h"

namespace snug::sched
{

struct candidate
{
  // How the order was made.
  const char *name;
  order sequence;
  spill_estimate spills;
  // Both in cost units.
  long cycles;
  long cost;
};

candidate evaluate (const region &block, const char *name, order sequence);

struct plan
{
  // The compiler's own order comes first.
  std::vector<candidate> candidates;
  size_t chosen = 0;
};

// Costs several orders and chooses the cheapest.  The search may take about
// STEPS steps.
plan plan_best (const region &block, const liveness_settings &settings,
                long steps);

} // namespace snug::sched

#endif
