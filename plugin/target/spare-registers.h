// Registers that GCC sets aside although the current function does not need
// them.

#ifndef SNUG_PLUGIN_TARGET_SPARE_REGISTERS_H
#define SNUG_PLUGIN_TARGET_SPARE_REGISTERS_H

namespace snug::target
{

// Both are for just before IRA.
bool has_spare_registers ();

// Lets GCC allocate them until the function ends.
void free_spare_registers ();

// Will LRA set REGNO aside, although IRA has not?
bool is_taken_later (unsigned int regno);

} // namespace snug::target

#endif
