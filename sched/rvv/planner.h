// Proposes a plan for a region, and costs it on the core's pipelines.

#ifndef SNUG_SCHED_RVV_PLANNER_H
#define SNUG_SCHED_RVV_PLANNER_H

#include "sched/rvv/region.h"

#include <optional>
#include <string>

namespace snug::sched::rvv
{

struct planner_settings
{
  const core *target;
  bool agnostic_reads;
  // How many orders to try for a loop; 0 keeps the order.
  int effort;
};

struct proposal
{
  // Its order leaves out the vsetvls that are to be deleted.
  plan change;
  // Modelled cycles before and after, for the user.
  std::string gain;
};

// Returns nothing if no plan that was tried pays.
std::optional<proposal> propose (const region &code,
                                 const planner_settings &settings);

// Renames so that copies become needless, and leaves them out of the order.
// Returns nothing if none does.
std::optional<proposal> propose_fewer_copies (const region &code);

// Any valid plan, for testing.
proposal propose_at_random (const region &code, uint64_t seed);

} // namespace snug::sched::rvv

#endif
