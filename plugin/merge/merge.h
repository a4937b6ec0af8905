// The merge pass's interface to the target.

#ifndef SNUG_PLUGIN_MERGE_MERGE_H
#define SNUG_PLUGIN_MERGE_MERGE_H

namespace snug::merge
{

void register_passes ();

} // namespace snug::merge

#endif
