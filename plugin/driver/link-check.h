// Under LTO the passes run at the link, which has to load snug too.

#ifndef SNUG_PLUGIN_DRIVER_LINK_CHECK_H
#define SNUG_PLUGIN_DRIVER_LINK_CHECK_H

namespace snug::driver
{

// Makes the current file's bytecode warn in a link that lacks snug.
void add_link_warning ();

// Adds the pass that takes those warnings out again.
void register_link_check ();

} // namespace snug::driver

#endif
