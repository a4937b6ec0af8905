// s390x.

#include "plugin/compat.h"

#include "plugin/arms/arms.h"
#include "plugin/liveness/liveness.h"
#include "plugin/pass.h"
#include "plugin/target/target.h"

namespace snug::target
{
namespace
{

// Widths and windows are those of LLVM's SystemZ scheduling models.
sched::core
tuned_core ()
{
  if (s390_tune >= PROCESSOR_2964_Z13)
    return { 6, 60, { 4, 2, 2 } };
  if (s390_tune >= PROCESSOR_2817_Z196)
    return { 3, 40, { 2, 1, 2 } };
  return { 2, 0, { 2, 1, 2 } };
}

liveness::machine
describe_machine ()
{
  return { { { "GPR", GENERAL_REGS, false, 2 },
             { "FP", TARGET_VX ? VEC_REGS : FP_REGS, true, 2 } },
           tuned_core () };
}

} // namespace

void
register_passes ()
{
  arms::register_passes (never);
  liveness::register_passes (always, describe_machine);
}

} // namespace snug::target
