// The tuples pass: forms register tuples and LMUL groups with few moves.

#ifndef SNUG_PLUGIN_TUPLES_TUPLES_H
#define SNUG_PLUGIN_TUPLES_TUPLES_H

namespace snug::tuples
{

void register_passes ();

} // namespace snug::tuples

#endif
