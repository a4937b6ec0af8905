// Finds the operands that an instruction overwrites with its result.

#ifndef SNUG_PLUGIN_LIVENESS_TWO_ADDRESS_H
#define SNUG_PLUGIN_LIVENESS_TWO_ADDRESS_H

#include "plugin/compat.h"

namespace snug::liveness
{

// The registers of which INSN must overwrite one.  It is empty if some form of
// INSN leaves all of its inputs alone.
std::vector<unsigned> overwritten_registers (rtx_insn *insn);

} // namespace snug::liveness

#endif
