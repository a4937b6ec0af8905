// AArch64.

#include "plugin/target/description.h"

namespace snug::target
{
namespace
{

// How many cycles of issue a core that reorders can look ahead, roughly.
constexpr int window_cycles = 16;

bool
tunes_for_generic ()
{
  return strncmp (aarch64_tune_string  ? aarch64_tune_string
                  : aarch64_cpu_string ? aarch64_cpu_string
                                       : "generic",
                  "generic", 7)
         == 0;
}

sched::core
reordering_core (int width)
{
  return { width, window_cycles * width, { width, 2, 2 } };
}

// Generic code must run well on the small in-order cores too.
sched::core
tuned_core ()
{
  // A target attribute changes the width, but not the name of the tuning.
  int width = targetm.sched.issue_rate ();
  if (width <= (tunes_for_generic () ? 3 : 2))
    return { 2, 0, { 2, 2, 1 } };
  return reordering_core (width);
}

} // namespace

description
describe ()
{
  description result = { { { "GPR", GENERAL_REGS, false },
                           { "FP", FP_REGS, true },
                           { "predicate", PR_REGS, true, 0 } },
                         tuned_core () };
  result.leave_tuples = true;
  result.save_width = 2;
  // An address can have a fixed offset or a scalable one, but slots have both.
  result.scalable_slot_insns = 3;
  // Most generic code runs on cores that reorder, and gain nothing from spills
  // that hide a stall.
  constexpr int usual_width = 4;
  if (tunes_for_generic () && result.core.window == 0)
    result.usual_core = reordering_core (usual_width);
  return result;
}

} // namespace snug::target
