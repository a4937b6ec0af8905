// GCC hoists an invariant out of a loop even if it must then be spilled, unless
// -fira-loop-pressure is on.  This turns that on where a loop is already short
// of registers.

#ifndef SNUG_PLUGIN_SCALAR_LIVENESS_INVARIANTS_H
#define SNUG_PLUGIN_SCALAR_LIVENESS_INVARIANTS_H

namespace snug::liveness
{

// Call it before GCC's RTL loop passes.
void hold_back_invariants ();

} // namespace snug::liveness

#endif
