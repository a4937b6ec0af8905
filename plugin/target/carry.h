// For the targets that add with a carry.

#ifndef SNUG_PLUGIN_TARGET_CARRY_H
#define SNUG_PLUGIN_TARGET_CARRY_H

#include "plugin/compat.h"

namespace snug::target
{

// The flags register, in the mode that an unsigned addition sets.
rtx carry_flag ();

} // namespace snug::target

#endif
