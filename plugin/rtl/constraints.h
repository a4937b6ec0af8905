// What the target's patterns and their constraints allow.

#ifndef SNUG_PLUGIN_RTL_CONSTRAINTS_H
#define SNUG_PLUGIN_RTL_CONSTRAINTS_H

#include "plugin/rtl/operands.h"

namespace snug::rtl
{

// Does INSN match a pattern that the later passes can handle?
bool is_valid (rtx_insn *insn);

// Does a preferred alternative take the operands of INSN with no reload?
bool fits_constraints (rtx_insn *insn);

// Calls VISIT with each preferred alternative of INSN, which is extracted, that
// takes its constants and memory as they are.  It also gets the operands, of
// which two may have been swapped.
using form_visitor = std::function<void (const operand_alternative *,
                                         const std::vector<rtx> &)>;
void for_each_form (rtx_insn *insn, const form_visitor &visit);

// If every form of INSN writes its result over an operand, returns the
// registers that can be that operand.  Otherwise returns nothing.
std::vector<unsigned> overwritten_registers (rtx_insn *insn);

} // namespace snug::rtl

#endif
