// AArch64.

#include "plugin/compat.h"

#include "plugin/arms/arms.h"
#include "plugin/judge/judge.h"
#include "plugin/liveness/liveness.h"
#include "plugin/target/target.h"
#include "plugin/tuples/tuples.h"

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

machine
describe_machine ()
{
  return { { { "GPR", GENERAL_REGS, false },
             { "FP", FP_REGS, true },
             { "predicate", PR_REGS, true, 0 } },
           tuned_core (),
           true };
}

// Most generic code runs on cores that reorder, and gain nothing from spills
// that hide a stall.
machine
describe_judged_machine ()
{
  constexpr int usual_width = 4;
  machine result = describe_machine ();
  if (tunes_for_generic () && result.core.window == 0)
    result.core = reordering_core (usual_width);
  return result;
}

} // namespace

void
register_passes ()
{
  arms::register_passes ();
  tuples::register_passes ();
  liveness::register_passes (describe_machine);
  judge::register_passes (describe_judged_machine);
}

} // namespace snug::target
