// Moves insns so that the computing arm can update members in place.

#ifndef SNUG_PLUGIN_VECTOR_ARMS_HOIST_H
#define SNUG_PLUGIN_VECTOR_ARMS_HOIST_H

#include "plugin/vector/arms/shapes.h"
#include "plugin/rtl/transaction.h"

namespace snug::arms
{

// Hoists the copies of SHAPES where that is legal, and makes the other arms
// read the copies, so that they update them in place.  Returns whether anything
// moved.
bool hoist_copies (rtl::transaction &change, const std::vector<shape> &shapes);

// Where one arm copies a member to a register and another computes that
// register, delays the computation until the member has been read for the last
// time, so that it can overwrite it.  Returns whether anything moved.
bool delay_updates (rtl::transaction &change);

} // namespace snug::arms

#endif
