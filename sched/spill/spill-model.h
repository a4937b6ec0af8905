// Predicts what the register allocator will do with an order.
//
// GCC's IRA gives a register to a whole variable or to none of it, preferring
// variables that are used often and are seldom live under high pressure.  LRA
// then reloads the losers at each use, unless a register happens to be free
// since the previous one.  The model takes the same two steps.

#ifndef SNUG_SCHED_SPILL_SPILL_MODEL_H
#define SNUG_SCHED_SPILL_SPILL_MODEL_H

#include "sched/order/cycle-model.h"
#include "sched/pressure.h"

namespace snug::sched
{

struct spill_estimate
{
  // In cost units, with what the spills cause in other blocks.
  long cost = 0;
  // Stores and reloads in this block.
  int instructions = 0;
  // For each variable, whether it loses its register...
  std::vector<char> spilled;
  // ...and whether it is then loaded again from where it came.
  std::vector<char> loaded_again;
  // For each node, or empty if that is not known.
  std::vector<spill_code> around;
};

int store_cost (const variable &item);
int reload_cost (const variable &item);

// What the prologue and the epilogue spend on the registers that PEAK needs.
long callee_save_cost (const region &block, const pressure &peak);

spill_estimate estimate_whole_spills (const region &block,
                                      const order_profile &profile);

} // namespace snug::sched

#endif
