// GCC hoists an invariant out of a loop even if it must then be spilled, unless
// -fira-loop-pressure is on.  This turns that on where a loop is already short
// of registers.

#ifndef SNUG_PLUGIN_LIVENESS_INVARIANTS_H
#define SNUG_PLUGIN_LIVENESS_INVARIANTS_H

#include "plugin/liveness/liveness.h"

namespace snug::liveness
{

// Call the first before GCC's RTL loop passes, and the second after them.
void hold_back_invariants (function *fn, const machine &target);
void release_invariants ();

} // namespace snug::liveness

#endif
