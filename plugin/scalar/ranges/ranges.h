// Allocates the general registers afresh, between IRA and LRA.

#ifndef SNUG_PLUGIN_SCALAR_RANGES_RANGES_H
#define SNUG_PLUGIN_SCALAR_RANGES_RANGES_H

namespace snug::ranges
{

void run ();

} // namespace snug::ranges

#endif
