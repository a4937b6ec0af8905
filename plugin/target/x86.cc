// x86-64.

#include "plugin/compat.h"

#include "plugin/arms/arms.h"
#include "plugin/liveness/liveness.h"
#include "plugin/pass.h"
#include "plugin/target/target.h"

namespace snug::target
{
namespace
{

liveness::machine
describe_machine ()
{
  int width = targetm.sched.issue_rate ();
  liveness::machine result = { { { "GPR", GENERAL_REGS, false, 2 },
                                 { "SSE", ALL_SSE_REGS, true, 1 } },
                               { width, 24 * width, { width, 2, 2 } } };
  // Splitting saved 1% of the spills, but made twice as many functions worse.
  result.gains_from_splits = false;
  // It added a tenth to the spills of FFT kernels.
  result.gains_from_loop_pressure = false;
  return result;
}

} // namespace

void
register_passes ()
{
  arms::register_passes (never);
  liveness::register_passes (always, describe_machine);
}

} // namespace snug::target
