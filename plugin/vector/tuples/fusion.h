// Keeps the insns that form a tuple next to the insn that uses it.

#ifndef SNUG_PLUGIN_VECTOR_TUPLES_FUSION_H
#define SNUG_PLUGIN_VECTOR_TUPLES_FUSION_H

#include "plugin/rtl/transaction.h"

namespace snug::tuples
{

// A user of a tuple, and the insns of its block that form the tuple and can
// come right before it.
struct fused_pair
{
  std::vector<rtx_insn *> group;
  rtx_insn *user;
};

struct fusion_search
{
  std::vector<fused_pair> pairs;
  // The insns for which a group was looked for.
  int attempts = 0;
};

// The pairs of the whole function.
fusion_search find_pairs ();

// Are all the copies in its block that form the operands of USER right before
// it?
bool is_fused (rtx_insn *user);

// Moves each group to its first user.  Returns whether anything moved.
bool sink_groups (rtl::transaction &change);

// Moves each vector load down to its first user, to shorten the lives of the
// members.  Returns whether anything moved.
bool sink_loads (rtl::transaction &change);

// Makes sched1 keep the moves into a tuple beside their user in the current
// function.
void start_fusion_hooks ();
// How many users they have kept so.
int pairs_fused_by_hooks ();

} // namespace snug::tuples

#endif
