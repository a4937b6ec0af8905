// RISC-V.

#include "plugin/compat.h"

#include "plugin/arms/arms.h"
#include "plugin/liveness/liveness.h"
#include "plugin/merge/merge.h"
#include "plugin/target/target.h"

namespace snug::target
{
namespace
{

// The default tuning is for a single-issue core, but its code mostly runs on
// dual-issue ones.  GCC's wider cores all reorder.
sched::core
tuned_core ()
{
  int width = targetm.sched.issue_rate ();
  if (width <= 2)
    return { 2, 0, { 2, 1, 1 } };
  return { width, 16 * width, { width, 2, 2 } };
}

liveness::machine
describe_machine ()
{
  return { { { "GPR", GR_REGS, false, 2 },
             { "FP", FP_REGS, true, 2 },
             { "vector", V_REGS, true, 0 } },
           tuned_core () };
}

} // namespace

void
register_passes ()
{
  arms::register_passes ();
  liveness::register_passes (describe_machine);
  merge::register_passes ();
}

} // namespace snug::target
