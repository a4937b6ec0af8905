// Moves an operation whose result only a colder path needs into that path. Both
// functions are for just before IRA.

#ifndef SNUG_PLUGIN_RANGES_SINK_H
#define SNUG_PLUGIN_RANGES_SINK_H

namespace snug::ranges
{

bool can_sink ();
void sink ();

} // namespace snug::ranges

#endif
