// The start of the current function, in the terms of sched/frames/.

#ifndef SNUG_PLUGIN_SCALAR_FRAMES_FLOW_MODEL_H
#define SNUG_PLUGIN_SCALAR_FRAMES_FLOW_MODEL_H

#include "plugin/rtl/operands.h"
#include "sched/frames/fast-paths.h"

namespace snug::frames
{

namespace solver = sched::frames;

// The most ways out of the fast paths.  A dispatch tests them one by one.
constexpr int max_ways = 12;

// The instructions that a function may gain, if that takes the frame off all
// its calls.
int worth ();

struct flow_model
{
  // Needs up-to-date dataflow.
  flow_model ();

  // The paths that shrink-wrapping can leave without a frame, as the blocks
  // are.
  std::optional<solver::fast_paths> paths_to_wrap ();

  // The edges from fast blocks of PATHS to the block with number TO.
  std::vector<edge> edges_to (int to, const solver::fast_paths &paths) const;

  // It has GCC's probabilities, and no block that can be copied.
  solver::graph code;
  std::vector<basic_block> blocks;
  // By block index.
  std::vector<int> numbers;
};

} // namespace snug::frames

#endif
