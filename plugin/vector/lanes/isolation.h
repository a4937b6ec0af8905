// Leaves one insn to IRA, so that it does not cost the allocator its region.

#ifndef SNUG_PLUGIN_VECTOR_LANES_ISOLATION_H
#define SNUG_PLUGIN_VECTOR_LANES_ISOLATION_H

#include "plugin/vector/lanes/constraints.h"

namespace snug::lanes
{

// An isolated insn gets a new pseudo for each lane that it names, with a copy
// from the lane before it or to the lane after it.
struct stand_in : span
{
  rtx *place;
  machine_mode mode;
  bool is_def;
  // Whether the insn names only a part of the new pseudo.
  bool is_partial;
};

struct isolation
{
  std::vector<stand_in> stand_ins;
  // How many registers of the bank IRA may need for the insn, and from where.
  int reserve = 0;
  register_set reserve_class = ~0U;
};

// How to isolate INSN, whose references are REFERENCES, if that is possible.
std::optional<isolation> isolate (rtx_insn *insn,
                                  const std::vector<reference> &references);

// What takes the place of X, a partial reference, if PSEUDO holds its lane.
rtx same_part_of (rtx pseudo, rtx x);

// X as an element of the hard register HARD_REG, which holds its lane, or null.
rtx as_element_of (rtx hard_reg, rtx x);

} // namespace snug::lanes

#endif
