// The arms pass: places the copies of if/else arms so that they coalesce.

#ifndef SNUG_PLUGIN_VECTOR_ARMS_ARMS_H
#define SNUG_PLUGIN_VECTOR_ARMS_ARMS_H

namespace snug::arms
{

// Removes the copies around the branches of the current function.
void run ();

// Gives the edges that run () has swapped their old order.
void restore_order ();

} // namespace snug::arms

#endif
