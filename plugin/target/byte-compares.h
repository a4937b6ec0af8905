// Comparisons that the target can make only in memory, of values that are in
// registers.  All of this is for just before IRA.

#ifndef SNUG_PLUGIN_TARGET_BYTE_COMPARES_H
#define SNUG_PLUGIN_TARGET_BYTE_COMPARES_H

#include "plugin/compat.h"

namespace snug::target
{

// Would LRA store an operand of INSN just to compare it?
bool compares_in_memory (const rtx_insn *insn);

// Makes them compare whole words.
void widen_compares ();

} // namespace snug::target

#endif
