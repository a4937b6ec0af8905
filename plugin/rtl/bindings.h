// Keeps variables in sight of the debugger when their values move.  A binding
// is a debug instruction that gives a variable, or a temporary, its location.

#ifndef SNUG_PLUGIN_RTL_BINDINGS_H
#define SNUG_PLUGIN_RTL_BINDINGS_H

#include "plugin/rtl/operands.h"

namespace snug::rtl
{

// Makes a debug instruction say that its variable is nowhere.
void forget_location (rtx_insn *binding);

// Returns a debug temporary for the value that X has just after PREVIOUS.
rtx remember (rtx x, rtx_insn *previous);

// Moves each binding of BB below the temporaries in REMEMBERED that it uses.
// Its variable has no location in between.
void delay_bindings (basic_block bb, const std::vector<rtx> &remembered);

// Moves bindings up to where their values are made, as a value may be dead by
// the time of its statement.  Only a variable that has no value yet can take
// one early.
void hoist_bindings (basic_block bb);

} // namespace snug::rtl

#endif
