// The arms pass: places the copies of if/else arms so that they coalesce.

#ifndef SNUG_PLUGIN_ARMS_ARMS_H
#define SNUG_PLUGIN_ARMS_ARMS_H

namespace snug::arms
{

void register_passes ();

} // namespace snug::arms

#endif
