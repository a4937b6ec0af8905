// Keeps the removal of moves from making the function longer.

#ifndef SNUG_PLUGIN_VECTOR_LANES_LAYOUT_H
#define SNUG_PLUGIN_VECTOR_LANES_LAYOUT_H

#include "plugin/vector/lanes/estimate.h"

namespace snug::lanes
{

// Block reordering duplicates short blocks.  After this call, it does not
// duplicate one that is short only because it lost moves from BEFORE to AFTER.
void keep_layout (const estimate &before, const estimate &after);

} // namespace snug::lanes

#endif
