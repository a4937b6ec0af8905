// Registers that GCC sets aside although the current function does not need
// them.  Both functions are for just before IRA.

#ifndef SNUG_PLUGIN_TARGET_SPARE_REGISTERS_H
#define SNUG_PLUGIN_TARGET_SPARE_REGISTERS_H

namespace snug::target
{

bool has_spare_registers ();

// Lets GCC allocate them until the function ends.
void free_spare_registers ();

} // namespace snug::target

#endif
