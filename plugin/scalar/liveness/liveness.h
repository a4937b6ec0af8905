// The liveness pass: orders each block's instructions so that fewer values are
// spilled.

#ifndef SNUG_PLUGIN_SCALAR_LIVENESS_LIVENESS_H
#define SNUG_PLUGIN_SCALAR_LIVENESS_LIVENESS_H

namespace snug::liveness
{

// These run before and after sched1.
void prepare ();
void run ();

} // namespace snug::liveness

#endif
