// What the registers cost that a function has to save for its caller, and where
// they are worth that.

#ifndef SNUG_SCHED_RANGES_SAVES_H
#define SNUG_SCHED_RANGES_SAVES_H

#include "sched/ranges/pieces.h"

namespace snug::sched::ranges
{

// What an allocation uses in one block.
struct block_usage
{
  register_set registers = 0;
  bool has_slots = false;
};

// The cost of the saves, each where shrink-wrapping would put it.
int64_t cost_of_saving (const program &code,
                        const std::vector<block_usage> &usage);

// Where the saved registers may be used.
struct save_regions
{
  // For each block.
  std::vector<register_set> open;
  // For each register, what its saves cost if it is used at all.
  std::vector<int64_t> costs;
  // For each slot, the other saved registers that a save in the prologue would
  // make available.
  std::vector<register_set> spare;
};

// None of the saved registers may be available in ALL.  One is opened where it
// saves more loads, stores and copies than its own save costs.
save_regions choose_saves (const layout &all, budget &steps);

} // namespace snug::sched::ranges

#endif
