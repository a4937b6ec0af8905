// Carries out a plan: each place becomes a pseudo, which LRA is told to keep in
// the planned register or in a slot.

#ifndef SNUG_PLUGIN_SCALAR_RANGES_REWRITE_H
#define SNUG_PLUGIN_SCALAR_RANGES_REWRITE_H

#include "plugin/scalar/ranges/reader.h"
#include "sched/ranges/plan.h"

namespace snug::ranges
{

// If it returns false, the function has at most gained some empty blocks.
bool rewrite (const bank &general, const function_model &model,
              const solver::allocation &chosen);

} // namespace snug::ranges

#endif
