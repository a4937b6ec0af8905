// Allocates the general registers afresh, between IRA and LRA.

#ifndef SNUG_PLUGIN_RANGES_RANGES_H
#define SNUG_PLUGIN_RANGES_RANGES_H

namespace snug::ranges
{

// Is there a plan that promises fewer spills than IRA's?
bool has_plan ();
// Carries it out.
void follow_plan ();

} // namespace snug::ranges

#endif
