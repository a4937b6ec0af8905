// Checks the steps that move, share or redirect insns ahead of allocation.

#ifndef SNUG_PLUGIN_LANES_ORIGINS_H
#define SNUG_PLUGIN_LANES_ORIGINS_H

#include "plugin/compat.h"

namespace snug::lanes
{

// Calls REARRANGE, which returns whether it changed anything, and returns the
// same.  Under "verify", stops the compiler if an operation could now read a
// register that another operation has written than before.
bool checked (const std::function<bool ()> &rearrange);

} // namespace snug::lanes

#endif
