// Takes the constant members of tuples out of loops.

#ifndef SNUG_PLUGIN_VECTOR_LANES_CONSTANTS_H
#define SNUG_PLUGIN_VECTOR_LANES_CONSTANTS_H

#include "plugin/vector/lanes/allocate.h"

namespace snug::lanes
{

// Does a tuple get a constant member in a loop, or the same one as another?
bool repeats_constants ();

// Plans that set such constants once, the boldest first.  Each goes on with
// ALLOCATE, which should let a constant and its tuples share a register.
std::vector<plan>
constant_plans (const std::function<bool (rtl::transaction &)> &allocate);

} // namespace snug::lanes

#endif
