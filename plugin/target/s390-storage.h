// Keeps the allocator from making byte-wise instructions of words that overlap.

#ifndef SNUG_PLUGIN_TARGET_S390_STORAGE_H
#define SNUG_PLUGIN_TARGET_S390_STORAGE_H

namespace snug::target
{

void register_storage_guard ();

} // namespace snug::target

#endif
