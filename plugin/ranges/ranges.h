// Allocates the general registers afresh, between IRA and LRA.

#ifndef SNUG_PLUGIN_RANGES_RANGES_H
#define SNUG_PLUGIN_RANGES_RANGES_H

#include "plugin/promise.h"

namespace snug::ranges
{

// Looks for a plan with fewer spills than IRA's.
promise make_plan ();
// Carries it out.
void follow_plan ();

} // namespace snug::ranges

#endif
