// Decides which values leave their registers, and for which stretches.  GCC's
// allocator can only keep or spill a whole variable, but in one block the
// future is known, so Belady's rule applies: evict what is needed last.

#ifndef SNUG_SCHED_SPILL_SPLITS_H
#define SNUG_SCHED_SPILL_SPLITS_H

#include "sched/spill/spill-model.h"

namespace snug::sched
{

// Brings a value back for USERS.
struct reload
{
  // True to run its defining load again, which needs no store.
  bool remats_load;
  // It goes before the node in this place.
  int place;
  // None if it is for later blocks.
  std::vector<int> users;
};

// A value that is out of its register for a part of its life.  The users before
// the first reload read the original register.
struct split
{
  int value;
  // The stack slot that it is saved to, just after its definition or on entry,
  // or -1.
  // Without one, a reload that does not rematerialize the load copies the
  // original variable, and the allocator is left to spill that.
  int slot;
  std::vector<reload> reloads;
  // True for a borrowable variable, which the reloads go back into.
  bool borrowed = false;
};

struct split_plan
{
  std::vector<split> splits;
  spill_estimate spills;
  // What it would cost to leave the spills to the allocator.
  long unsplit_cost = 0;
};

// For each node that is a load: the last place before which running it again
// gives the same value.  Otherwise -1.
using load_remat_limits = std::vector<int>;

// Does not use the edges of BLOCK.
split_plan plan_splits (const region &block, const order_profile &profile,
                        const load_remat_limits &limits);

// The spills of an order, after splitting if BLOCK is to be split.  Its
// edges tell which loads can be rematerialized; without edges, none can.
spill_estimate estimate_spills (const region &block,
                                const order_profile &profile);

} // namespace snug::sched

#endif
