// x86-64.

#include "plugin/compat.h"

#include "plugin/judge/judge.h"
#include "plugin/liveness/liveness.h"
#include "plugin/target/target.h"

namespace snug::target
{
namespace
{

// How many cycles of issue a core that reorders can look ahead, roughly.
constexpr int window_cycles = 24;

machine
describe_machine ()
{
  int width = targetm.sched.issue_rate ();
  machine result
      = { { { "GPR", GENERAL_REGS, false }, { "SSE", ALL_SSE_REGS, true, 1 } },
          { width, window_cycles * width, { width, 2, 2 } } };
  result.folded_load_cycles = 4;
  // Most instructions take a memory operand, so a reload costs little.
  result.gains_from_splits = false;
  // With sixteen registers, it keeps even cheap invariants in the loop.
  result.gains_from_loop_pressure = false;
  return result;
}

} // namespace

void
register_passes ()
{
  liveness::register_passes (describe_machine);
  judge::register_passes (describe_machine);
}

} // namespace snug::target
