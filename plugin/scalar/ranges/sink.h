// Moves an operation whose result only a colder path needs into that path.

#ifndef SNUG_PLUGIN_SCALAR_RANGES_SINK_H
#define SNUG_PLUGIN_SCALAR_RANGES_SINK_H

namespace snug::ranges
{

void sink ();

} // namespace snug::ranges

#endif
