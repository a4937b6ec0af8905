// Recognises the branches whose arms copy and compute the same members.

#ifndef SNUG_PLUGIN_VECTOR_ARMS_SHAPES_H
#define SNUG_PLUGIN_VECTOR_ARMS_SHAPES_H

#include "plugin/vector/lanes/references.h"

namespace snug::arms
{

struct shape
{
  // The block that ends in the branch.
  basic_block head;
  // The edge to the arm that only copies, or that skips the other arm.  Null if
  // every arm computes.
  edge copy_edge;
  // The copies that the arm starts with, if only this branch leads there.
  std::vector<rtx_insn *> copies;
};

// The shapes of the current function, in the order of their blocks.
std::vector<shape> find_shapes ();

// Does INSN copy a register of the bank to another?
bool is_copy (rtx_insn *insn);

} // namespace snug::arms

#endif
