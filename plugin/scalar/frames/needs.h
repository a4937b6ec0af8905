// What needs a frame, as GCC's shrink-wrapping will see it.

#ifndef SNUG_PLUGIN_SCALAR_FRAMES_NEEDS_H
#define SNUG_PLUGIN_SCALAR_FRAMES_NEEDS_H

#include "plugin/rtl/operands.h"

namespace snug::frames
{

// Why the prologue has to be at the current function's entry, or null.
const char *why_not_wrapped ();

// The registers that are saved if the current function uses them.
HARD_REG_SET saved_registers ();

// Does an instruction of BB need a frame, whichever registers its pseudos get?
// SAVED is from saved_registers.
bool needs_frame (basic_block bb, const_hard_reg_set saved);

} // namespace snug::frames

#endif
