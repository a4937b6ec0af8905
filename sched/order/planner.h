// Chooses the order of a region.

#ifndef SNUG_SCHED_ORDER_PLANNER_H
#define SNUG_SCHED_ORDER_PLANNER_H

#include "sched/order/liveness-strategy.h"
#include "sched/spill/splits.h"

#include <optional>
#include <string_view>

namespace snug::sched
{

struct candidate : order_profile
{
  // How the order was made.
  const char *name;
  spill_estimate spills;
  int copies;
  // In cost units.  COST weighs spills and cycles together.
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

// Costs several orders and chooses the cheapest, or the compiler's if none is
// clearly cheaper.  The search takes about STEPS steps.
plan plan_best (const region &block, const liveness_settings &settings,
                long steps);

// The search steps for each node at an effort of "fast", "normal" or "max".
std::optional<int> steps_per_node (std::string_view effort);

} // namespace snug::sched

#endif
