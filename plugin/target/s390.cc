// s390x.

#include "plugin/target/carry.h"
#include "plugin/target/description.h"

namespace snug::target
{
namespace
{

// Widths and windows are those of LLVM's SystemZ scheduling models.
sched::core
tuned_core ()
{
  if (s390_tune >= PROCESSOR_2964_Z13)
    return { 6, 60, { 2, 2, 2 } };
  if (s390_tune >= PROCESSOR_2817_Z196)
    return { 3, 40, { 2, 1, 2 } };
  return { 2, 0, { 2, 1, 2 } };
}

// From z13 on, GCC counts the cycles between an instruction and its user, so an
// addition takes 0.  LLVM's models give loads and rotations longer.  Of
// two opinions, planning for the slower one loses less.
int
missing_latency (rtx_insn *insn, int latency)
{
  rtx set = single_set (insn);
  if (s390_tune < PROCESSOR_2964_Z13 || !set)
    return 0;
  rtx from = SET_SRC (set);
  if (GET_CODE (from) == ZERO_EXTEND)
    from = XEXP (from, 0);
  constexpr int load_cycles = 4, rotation_cycles = 6;
  int total = MEM_P (from) ? load_cycles : 0;
  if (GET_CODE (from) == ROTATE && SCALAR_INT_MODE_P (GET_MODE (from)))
    total = rotation_cycles;
  return std::max (1, total - latency);
}

} // namespace

rtx
carry_flag ()
{
  return gen_rtx_REG (CCL1mode, CC_REGNUM);
}

description
describe ()
{
  description result = { { { "GPR", GENERAL_REGS, false },
                           { "FP", TARGET_VX ? VEC_REGS : FP_REGS, true } },
                         tuned_core () };
  result.missing_latency = missing_latency;
  // All go in one instruction.
  result.save_cost = 6;
  result.pool_register = BASE_REGNUM;
  return result;
}

} // namespace snug::target
