// Finds spilled values that are cheaper to compute again next to their users.
// No order can help an address that is needed at both ends of a block.

#ifndef SNUG_SCHED_SPILL_REMAT_H
#define SNUG_SCHED_SPILL_REMAT_H

#include "sched/spill/splits.h"

namespace snug::sched
{

// What only the compiler knows, for each node.
struct remat_permissions
{
  // It is one instruction with one result, which depends on its operands alone.
  std::vector<char> rematerializable;
  // Such instructions may be inserted just before it.
  std::vector<char> open_before;
};

// A remat is a copy of an instruction, next to a user of its result.

// Tells a node or a remat to read the result of an earlier remat.
struct substitution
{
  int value;
  int remat;
};

struct remat
{
  // The node to copy, and the node that the copy goes before.
  int original;
  int before;
  std::vector<substitution> operands;
};

struct remat_plan
{
  // In the order of insertion.  Empty if rematerializing does not pay.
  std::vector<remat> remats;
  // For each node.
  std::vector<std::vector<substitution>> operands;
  // The spill instructions predicted with them.
  int spills = 0;
};

// BLOCK must be in its final order; its edges are not used.  If EAGER, every
// value that can be rematerialized is, whatever the cost.
remat_plan plan_remats (const region &block, const order_profile &profile,
                        const spill_estimate &before,
                        const remat_permissions &allowed, bool eager);

} // namespace snug::sched

#endif
