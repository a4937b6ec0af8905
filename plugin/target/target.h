// What each target's file provides.  CMake compiles exactly one of them.

#ifndef SNUG_PLUGIN_TARGET_TARGET_H
#define SNUG_PLUGIN_TARGET_TARGET_H

namespace snug::target
{

// Registers the target's passes, and says which are on by default.
void register_passes ();

} // namespace snug::target

#endif
