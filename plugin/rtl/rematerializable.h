// Instructions that can run somewhere else, or once more.

#ifndef SNUG_PLUGIN_RTL_REMATERIALIZABLE_H
#define SNUG_PLUGIN_RTL_REMATERIALIZABLE_H

#include "plugin/rtl/operands.h"

namespace snug::rtl
{

// Does the target let INSN appear twice?  It may define a label, for one.
bool can_copy (rtx_insn *insn);

// The SET of INSN, if that is quick integer arithmetic on pseudos and numbers
// that cannot trap, and INSN otherwise at most clobbers the flags.  Else null.
rtx rematerializable_set (rtx_insn *insn);

// The same, if it is also just one operation, whose result is not its operand.
rtx single_operation (rtx_insn *insn);

// Is X a pseudo that some path reads before it sets it?  The checker cannot
// follow an operation on that.
bool may_be_unset (const_rtx x);

// For such an instruction.
inline bool
clobbers_flags (const rtx_insn *insn)
{
  return GET_CODE (PATTERN (insn)) == PARALLEL;
}

bool is_flags_register (unsigned int regno);

} // namespace snug::rtl

#endif
