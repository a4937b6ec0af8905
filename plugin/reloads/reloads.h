// After allocation, removes the reloads whose value is still in a register, and
// the stores to slots that nothing reads.

#ifndef SNUG_PLUGIN_RELOADS_RELOADS_H
#define SNUG_PLUGIN_RELOADS_RELOADS_H

#include "plugin/promise.h"

namespace snug::reloads
{

promise survey ();
void remove_needless ();

} // namespace snug::reloads

#endif
