// Puts the chosen hard registers into the insns.

#ifndef SNUG_PLUGIN_LANES_REWRITE_H
#define SNUG_PLUGIN_LANES_REWRITE_H

#include "plugin/lanes/graph.h"

namespace snug::lanes
{

// Rewrites the region of GRAPH, whose variables get REGISTERS.  Returns false,
// with the work half done, if an insn does not accept its registers.
bool rewrite (flow &function, region_graph &graph,
              const std::vector<int> &registers);

// Resets the debug insns and drops the notes that name a pseudo in PSEUDOS.
void forget_pseudos (const_bitmap pseudos);

} // namespace snug::lanes

#endif
