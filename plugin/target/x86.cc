// x86-64.

#include "plugin/target/carry.h"
#include "plugin/target/description.h"

namespace snug::target
{
namespace
{

// How many cycles of issue a core that reorders can look ahead, roughly.
constexpr int window_cycles = 24;

} // namespace

rtx
carry_flag ()
{
  return gen_rtx_REG (CCCmode, FLAGS_REG);
}

description
describe ()
{
  int width = targetm.sched.issue_rate ();
  description result
      = { { { "GPR", GENERAL_REGS, false }, { "SSE", ALL_SSE_REGS, true, 1 } },
          { width, window_cycles * width, { width, 2, 2 } } };
  result.save_cost = 16;
  result.pushes = true;
  result.has_mmx_vectors = !TARGET_MMX_WITH_SSE;
  result.has_excess_precision = ix86_fpmath & FPMATH_387;
  result.folded_load_cycles = 4;
  // Most instructions take a memory operand, so a reload costs little.
  result.gains_from_splits = false;
  // combine turns a lone carry into setc and movzbl, which lengthen the chain.
  result.splits_loop_sums = false;
  return result;
}

} // namespace snug::target
