// Corrects GCC's guess of how often a branch leads to a call.

#ifndef SNUG_PLUGIN_SCALAR_FRAMES_ESTIMATES_H
#define SNUG_PLUGIN_SCALAR_FRAMES_ESTIMATES_H

#include "plugin/scalar/frames/flow-model.h"

namespace snug::frames
{

// MODEL's graph with better probabilities for its frameless blocks, or as it is
// if they come from a profile.
solver::graph with_estimates (const flow_model &model);

} // namespace snug::frames

#endif
