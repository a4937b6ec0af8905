// The judge: lets GCC's own allocator choose among alternatives for a function.

#ifndef SNUG_PLUGIN_JUDGE_JUDGE_H
#define SNUG_PLUGIN_JUDGE_JUDGE_H

#include "plugin/pressure/machine.h"

namespace snug::judge
{

// A later pass that is registered before "ira" runs after the judge's last.
void register_passes (machine (*describe) ());

} // namespace snug::judge

#endif
