// Decides whether a function's restrict parameters can be relied on.

#ifndef SNUG_PLUGIN_MERGE_RESTRICT_H
#define SNUG_PLUGIN_MERGE_RESTRICT_H

#include "plugin/compat.h"

namespace snug::merge
{

// Call it while the plugin loads.  USER is the pass that will ask.
void watch_restrict_parameters (opt_pass *user);

// Do all accesses that the source bases on such a parameter still look it?
bool can_trust_restrict ();

} // namespace snug::merge

#endif
