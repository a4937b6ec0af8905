// Turns a block, with the dependences that haifa found in it, into a region.

#ifndef SNUG_PLUGIN_SCALAR_LIVENESS_REGION_BUILDER_H
#define SNUG_PLUGIN_SCALAR_LIVENESS_REGION_BUILDER_H

#include "plugin/scalar/pressure/register-model.h"

namespace snug::liveness
{

struct block_region
{
  sched::region graph;
  // The instructions of each node.
  std::vector<insn_list> members;
  // The register of each variable.
  std::vector<unsigned> regnos;

  insn_list insns_in (const sched::order &sequence) const;
};

// Will a high-pressure block of this many nodes have its live ranges split?
bool will_split (int nodes, const target::description &target);

// INPUT_RANK maps an INSN_UID to the instruction's place before sched1.
block_region build_region (basic_block bb, register_model &registers,
                           const target::description &target,
                           const std::vector<int> &input_rank);

// For use outside haifa.  The result describes the values of the present order,
// and must not be reordered.
block_region build_region_without_edges (basic_block bb,
                                         register_model &registers,
                                         const target::description &target);

} // namespace snug::liveness

#endif
