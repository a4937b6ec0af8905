// Keeps early_ra away from the functions that it would miscompile.

#ifndef SNUG_PLUGIN_TUPLES_GUARD_H
#define SNUG_PLUGIN_TUPLES_GUARD_H

#include "plugin/lanes/forecast.h"

namespace snug::tuples
{

// Acts on a forecast for the function as early_ra will get it.
void guard_early_ra (const lanes::forecast &latest);

// Adds a pass that does so where the tuples pass has not.
void register_guard ();

} // namespace snug::tuples

#endif
