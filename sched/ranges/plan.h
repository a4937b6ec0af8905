// Allocates one bank of registers for a whole function.  A value stays in a
// register on the paths that use it often, and in memory
// across the loops, calls and cold paths that do not.

#ifndef SNUG_SCHED_RANGES_PLAN_H
#define SNUG_SCHED_RANGES_PLAN_H

#include "sched/ranges/program.h"

namespace snug::sched::ranges
{

// Somewhere that a value is kept for part of its life.
struct place
{
  int value;
  // none for its spill slot.
  int reg;
};

// Indexes of places.
struct move
{
  int to, from;
  // The instruction that makes TO out of FROM, if this is no plain move.
  int remats = none;
};

// Moves to add, in their order.
struct patch
{
  // On EDGE, or else in BLOCK before the instruction BEFORE, which may be the
  // block's end.
  int edge, block, before;
  std::vector<move> moves;
};

// A value is in PLACE from slot FIRST until END.
struct stay
{
  int first, end, place;
};

struct allocation
{
  // The place of VALUE in SLOT, or none if it is dead.
  int place_of (int value, int slot) const;

  // Why there is none.
  const char *failure = nullptr;
  // For each value, the one that it has been merged into, or itself.
  std::vector<int> names;
  // The spill slots come first, so each has the index of its value.
  std::vector<place> places;
  // For each instruction, the places that it works on.  A copy without any can
  // go.
  std::vector<std::vector<int>> operands;
  std::vector<patch> patches;
  // For each value, in order.
  std::vector<std::vector<stay>> stays;
  costs cost;
};

allocation allocate (const program &code, budget &steps);

} // namespace snug::sched::ranges

#endif
