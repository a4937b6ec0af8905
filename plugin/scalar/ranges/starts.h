// Dataflow takes a pseudo that is written in parts for live since the
// function's entry, so it holds its registers all round a loop.  A clobber
// shows where it starts.

#ifndef SNUG_PLUGIN_SCALAR_RANGES_STARTS_H
#define SNUG_PLUGIN_SCALAR_RANGES_STARTS_H

namespace snug::ranges
{

void mark_starts ();

} // namespace snug::ranges

#endif
