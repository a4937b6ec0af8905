// The merge pass: makes RVV code respect the reads of merge operands.

#ifndef SNUG_PLUGIN_VECTOR_MERGE_MERGE_H
#define SNUG_PLUGIN_VECTOR_MERGE_MERGE_H

namespace snug::merge
{

// Before expansion: has the pointers of intrinsics recorded, and the reads of
// merge operands fed to GCC's scheduler.
void prepare ();

void run ();

} // namespace snug::merge

#endif
