// What s390's comparisons mean.

#ifndef SNUG_PLUGIN_TARGET_S390_COMPARES_H
#define SNUG_PLUGIN_TARGET_S390_COMPARES_H

#include "plugin/compat.h"

namespace snug::target
{

// If X is an unsigned comparison of a byte or a halfword with a number, one of
// words that sets the same condition code and shares its operand.  Or null.
rtx widened_compare (rtx x);

// The mode of the condition code for a plain comparison of integers by CODE.
machine_mode condition_mode (rtx_code code);

// The COMPARE that gives the condition code for TEST, and shares its operands.
rtx compare_for (rtx test);

// If INSN compares two integers and branches, the place of its test.  Or null.
rtx *fused_condition (rtx_insn *insn);

} // namespace snug::target

#endif
