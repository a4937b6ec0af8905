// Finds the loads that would give the same value if they ran again later.

#ifndef SNUG_PLUGIN_SCALAR_LIVENESS_LOAD_REMAT_H
#define SNUG_PLUGIN_SCALAR_LIVENESS_LOAD_REMAT_H

#include "plugin/scalar/liveness/region-builder.h"
#include "sched/spill/splits.h"

namespace snug::liveness
{

// If MEMBERS are one load of ordinary memory into a pseudo, perhaps extended or
// with its bytes swapped, returns the source of its SET.  Otherwise null.
rtx source_of_load (const insn_list &members);

// Needs alias analysis.
sched::load_remat_limits find_load_remat_limits (const block_region &block);

} // namespace snug::liveness

#endif
