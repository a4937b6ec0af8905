// Takes the frame off the paths that make no call.  docs/frames.md shows the
// steps.

#ifndef SNUG_PLUGIN_SCALAR_FRAMES_FRAMES_H
#define SNUG_PLUGIN_SCALAR_FRAMES_FRAMES_H

#include "plugin/compat.h"

namespace snug::frames
{

// Before IRA: gives those paths blocks and pseudos of their own.
void separate_fast_paths ();
// After LRA: leads all ways out of them through one block, where GCC's
// shrink-wrapping then puts the prologue.
void add_dispatch ();
// After that: gives each way a copy of the prologue, in place of the dispatch.
void thread_dispatch ();

// A function holds this once it has fast paths.
struct separated
{
};

} // namespace snug::frames

#endif
