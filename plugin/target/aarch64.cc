// AArch64.

#include "plugin/compat.h"

#include "plugin/arms/arms.h"
#include "plugin/liveness/liveness.h"
#include "plugin/target/target.h"
#include "plugin/tuples/tuples.h"

namespace snug::target
{
namespace
{

// Generic code must run well on the small in-order cores too.
sched::core
tuned_core ()
{
  int width = targetm.sched.issue_rate ();
  bool generic = strncmp (aarch64_tune_string  ? aarch64_tune_string
                          : aarch64_cpu_string ? aarch64_cpu_string
                                               : "generic",
                          "generic", 7)
                 == 0;
  // A target attribute changes the width, but not those strings.
  if (width <= (generic ? 3 : 2))
    return { 2, 0, { 2, 2, 1 } };
  return { width, 16 * width, { width, 2, 2 } };
}

liveness::machine
describe_machine ()
{
  return { { { "GPR", GENERAL_REGS, false, 2 },
             { "FP", FP_REGS, true, 2 },
             { "predicate", PR_REGS, true, 0 } },
           tuned_core (),
           true };
}

} // namespace

void
register_passes ()
{
  arms::register_passes ();
  tuples::register_passes ();
  liveness::register_passes (describe_machine);
}

} // namespace snug::target
