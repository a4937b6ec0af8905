// Checks a change to the flow graph, such as the copying of blocks: each path
// has to run the instructions that it ran before.

#ifndef SNUG_PLUGIN_CHECK_PATHS_H
#define SNUG_PLUGIN_CHECK_PATHS_H

#include "plugin/check/checker.h"

namespace snug::rtl
{

// The function's instructions, and where they lead.
struct saved_flow
{
  struct step
  {
    rtx_insn *insn;
    // A jump's is a copy whose labels are all alike.
    rtx pattern;
  };
  struct block
  {
    // Without an unconditional jump.
    std::vector<step> steps;
    // The blocks of the jump's labels in their order, then those that only
    // edges show, then the one that it falls into.
    std::vector<int> targets;
    // Only if there is a dispatch.  GCC gives no read-only view of it.
    mutable auto_bitmap live_in;
  };

  explicit saved_flow (bool has_dispatch);

  // By index.
  std::deque<block> blocks;
};

// The instructions whose UIDs are in DISPATCH may come and go, if all that they
// do is known on each path, and nothing else reads their results.
verdict compare_paths (const saved_flow &before, const saved_flow &after,
                       const_bitmap dispatch);

} // namespace snug::rtl

#endif
