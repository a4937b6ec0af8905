// Checks a test for equality whose two operands have both moved by the same
// amount.  The checker itself knows no arithmetic.

#ifndef SNUG_PLUGIN_CHECK_EQUALITIES_H
#define SNUG_PLUGIN_CHECK_EQUALITIES_H

#include "plugin/check/checker.h"

namespace snug::rtl
{

// A block's branch on whether two integers are equal.
struct equality_test
{
  // The jump itself, or the comparison that sets the flags for it.
  rtx_insn *insn;
  std::array<rtx *, 2> operands;
};

std::optional<equality_test> equality_test_of (basic_block bb);

// Is the jump all that depends on the operands of TEST?  Needs dataflow.
bool only_jump_reads (const equality_test &test);

// Does BB branch as it did when its test had the operands BEFORE?  Nothing else
// may have changed, but for instructions that set new pseudos.
verdict check_equality (basic_block bb, const std::array<rtx, 2> &before);

} // namespace snug::rtl

#endif
