// RISC-V.

#include "plugin/target/description.h"

namespace snug::target
{
namespace
{

// How many cycles of issue a core that reorders can look ahead, roughly.
constexpr int window_cycles = 16;

// The default tuning is for a single-issue core, but its code mostly runs on
// dual-issue ones.  GCC's wider cores all reorder.
sched::core
tuned_core ()
{
  int width = targetm.sched.issue_rate ();
  if (width <= 2)
    return { 2, 0, { 2, 1, 1 } };
  return { width, window_cycles * width, { width, 2, 2 } };
}

} // namespace

description
describe ()
{
  description result = { { { "GPR", GR_REGS, false },
                           { "FP", FP_REGS, true },
                           { "vector", V_REGS, true, 0 } },
                         tuned_core () };
  // Read vlenb, scale it, and add the stack pointer.
  result.scalable_slot_insns = 3;
  result.near_jump_bytes = 1 << 20;
  for (int regno = 0; TARGET_RVC && regno < 8; regno++)
    SET_HARD_REG_BIT (result.short_registers, S0_REGNUM + regno);
  return result;
}

} // namespace snug::target
