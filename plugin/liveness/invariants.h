// GCC hoists an invariant out of a loop even if it must then be spilled, unless
// -fira-loop-pressure is on.  This turns that on where a loop is already short
// of registers.

#ifndef SNUG_PLUGIN_LIVENESS_INVARIANTS_H
#define SNUG_PLUGIN_LIVENESS_INVARIANTS_H

#include "plugin/liveness/liveness.h"

namespace snug::liveness
{

// Call it before GCC's RTL loop passes.
void hold_back_invariants (function *fn, const machine &target);

} // namespace snug::liveness

#endif
