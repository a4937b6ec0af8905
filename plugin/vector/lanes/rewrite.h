// Puts the chosen hard registers into the insns.

#ifndef SNUG_PLUGIN_VECTOR_LANES_REWRITE_H
#define SNUG_PLUGIN_VECTOR_LANES_REWRITE_H

#include "plugin/vector/lanes/graph.h"
#include "plugin/rtl/transaction.h"

namespace snug::lanes
{

// Rewrites the region of GRAPH, whose variables get REGISTERS.  Returns false,
// with the work half done, if an insn does not accept its registers.
bool rewrite (rtl::transaction &change, region_graph &graph,
              const std::vector<int> &registers);

} // namespace snug::lanes

#endif
