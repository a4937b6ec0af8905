// Finds spilled values that are cheaper to compute again next to their users.
// No order can help an address that is needed at both ends of a block.

#ifndef SNUG_SCHED_SPILL_REPEATS_H
#define SNUG_SCHED_SPILL_REPEATS_H

#include "sched/spill/splits.h"

namespace snug::sched
{

// What only the compiler knows, for each node.
struct repeat_permissions
{
  // It is one instruction with one result, which depends on its operands alone.
  std::vector<char> repeatable;
  // Such instructions may be inserted just before it.
  std::vector<char> open_before;
};

// Tells a node or a repeat to read the result of an earlier repeat.
struct substitution
{
  int value;
  int repeat;
};

struct repeat
{
  // The node to copy, and the node that the copy goes before.
  int original;
  int before;
  std::vector<substitution> operands;
};

struct repeat_plan
{
  // In the order of insertion.  Empty if repeating does not pay.
  std::vector<repeat> repeats;
  // For each node.
  std::vector<std::vector<substitution>> operands;
  // The spill instructions predicted with them.
  int spills = 0;
};

// BLOCK must be in its final order; its edges are not used.  If EAGER, every
// value that can be repeated is, whatever the cost.
repeat_plan plan_repeats (const region &block, const order_profile &profile,
                          const spill_estimate &before,
                          const repeat_permissions &allowed, bool eager);

} // namespace snug::sched

#endif
