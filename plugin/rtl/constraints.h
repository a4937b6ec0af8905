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

// The operands of the extracted instruction, in each order that it allows.
std::vector<std::vector<rtx>> operand_orders ();

// Will LRA put one of the constants of INSN in memory?
bool needs_literal_pool (rtx_insn *insn);

// If every form of INSN writes its result over an operand, returns the
// registers that can be that operand.  Otherwise returns nothing.
std::vector<unsigned> overwritten_registers (rtx_insn *insn);

} // namespace snug::rtl

#endif
