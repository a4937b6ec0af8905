// Predicts the moves that GCC will leave in the function as it stands.

#ifndef SNUG_PLUGIN_VECTOR_LANES_ESTIMATE_H
#define SNUG_PLUGIN_VECTOR_LANES_ESTIMATE_H

#include "plugin/vector/lanes/references.h"

namespace snug::lanes
{

// The insns that an allocation of the bank adds.
struct cost
{
  int moves = 0;
  // The sum of their move_weight.
  int64_t weight = 0;
  // The callee-saved registers in use.
  int saves = 0;
  // The insns that set a register to a constant, and their move_weight.
  int constants = 0;
  int64_t constant_weight = 0;

  // Counts COUNT moves in BB.
  void add_moves (int count, basic_block bb);
  void operator+= (const cost &other);
  // The weight of all of it.
  int64_t weighted () const;
  // Is this better than OTHER, and no worse in size or in time?
  bool beats (const cost &other) const;
};

// What the function would cost if GCC allocated it now.
struct estimate
{
  cost total;
  // By block index, without the saves.
  std::vector<cost> blocks;
  // The callee-saved registers that are certain to be used.
  register_set saved = 0;
  // Whether IRA has tuples to allocate.  Then the figures are lower bounds.
  bool is_lower_bound = false;
  // Whether the target's early allocator would miscompile the function, or
  // cannot be shown not to.  Then the figures are for IRA alone.
  bool early_allocator_fails = false;
  // Whether the function is too large to tell.
  bool is_unchecked = false;
};

// Runs the target's early allocator in a transaction and counts what it leaves.
estimate estimate_moves ();

} // namespace snug::lanes

#endif
