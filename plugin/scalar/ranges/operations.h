// Instructions that can run somewhere else, or once more.

#ifndef SNUG_PLUGIN_SCALAR_RANGES_OPERATIONS_H
#define SNUG_PLUGIN_SCALAR_RANGES_OPERATIONS_H

#include "plugin/rtl/operands.h"

namespace snug::ranges
{

// The SET of INSN, if that is one integer operation on pseudos and numbers that
// cannot trap, and INSN otherwise at most clobbers the flags.  Else null.
rtx plain_operation (rtx_insn *insn);

// For such an instruction.
inline bool
clobbers_flags (const rtx_insn *insn)
{
  return GET_CODE (PATTERN (insn)) == PARALLEL;
}

bool is_flags_register (unsigned int regno);

} // namespace snug::ranges

#endif
