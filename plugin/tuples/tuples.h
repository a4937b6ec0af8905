// The tuples pass: forms AArch64 register tuples with few moves.

#ifndef SNUG_PLUGIN_TUPLES_TUPLES_H
#define SNUG_PLUGIN_TUPLES_TUPLES_H

namespace snug::tuples
{

void register_passes ();

} // namespace snug::tuples

#endif
