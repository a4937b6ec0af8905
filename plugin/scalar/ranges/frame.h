// Tells the solver what a frame and its saves cost in the current function.

#ifndef SNUG_PLUGIN_SCALAR_RANGES_FRAME_H
#define SNUG_PLUGIN_SCALAR_RANGES_FRAME_H

#include "plugin/scalar/ranges/reader.h"

namespace snug::ranges
{

// MODEL has its blocks and edges.  NUMBERS gives its number for a block's
// index.
void describe_frame (function_model &model, const bank &general,
                     const std::vector<int> &numbers);

} // namespace snug::ranges

#endif
