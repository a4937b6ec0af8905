// Under LTO the passes run at the link, which has to load snug too.

#ifndef SNUG_PLUGIN_DRIVER_LINK_CHECK_H
#define SNUG_PLUGIN_DRIVER_LINK_CHECK_H

namespace snug::driver
{

// Makes the current file's bytecode warn in a link that lacks snug.
void add_link_warning ();

// Takes that back from all files, before any assembly is written.
void remove_link_warnings ();

} // namespace snug::driver

#endif
