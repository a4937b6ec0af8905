// The bottom-up strategy of LLVM's SystemZ back end (Jonas Paulsson, LLVM pull
// requests 135076 and 188823), with a switch for each of its parts.
// docs/liveness.md explains them.

#ifndef SNUG_SCHED_ORDER_LIVENESS_STRATEGY_H
#define SNUG_SCHED_ORDER_LIVENESS_STRATEGY_H

#include "sched/region.h"

namespace snug::sched
{

struct liveness_settings
{
  bool hard_register_bias = true;
  bool liveness_rule = true;
  bool fp_priority = true;
  bool stores_group = true;
  bool reduce_latency = true;

  // When the liveness rule may place a node low.
  bool preserved_latency = true;
  bool distance = true;
  bool subsumed = false;
  bool high_set = false;
  int top_cycles = 2;
  // Regions of up to this many nodes get no liveness rule.
  int tiny_region = 0;
};

// From the strongest to the weakest.
enum class pick_reason
{
  only_choice,
  hard_register,
  liveness,
  stores_group,
  latency,
  input_order
};

const char *name_of (pick_reason reason);

struct explained_order
{
  order sequence;
  // For each node, why it beat the runner-up.
  std::vector<pick_reason> reasons;
};

explained_order liveness_order (const region &block,
                                const liveness_settings &settings);

} // namespace snug::sched

#endif
