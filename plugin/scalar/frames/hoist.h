// Computes before a call what would otherwise keep several values live across
// it.

#ifndef SNUG_PLUGIN_SCALAR_FRAMES_HOIST_H
#define SNUG_PLUGIN_SCALAR_FRAMES_HOIST_H

namespace snug::frames
{

void hoist_above_calls ();

} // namespace snug::frames

#endif
