// After allocation, removes the reloads whose value is still in a register, and
// the stores to slots that nothing reads.

#ifndef SNUG_PLUGIN_SCALAR_RELOADS_RELOADS_H
#define SNUG_PLUGIN_SCALAR_RELOADS_RELOADS_H

namespace snug::reloads
{

void run ();

} // namespace snug::reloads

#endif
