// Finds the vtype that is in force after GCC's vsetvl pass, which may run an
// agnostic instruction under an undisturbed policy to save a vsetvl.

#ifndef SNUG_PLUGIN_VECTOR_MERGE_VTYPE_H
#define SNUG_PLUGIN_VECTOR_MERGE_VTYPE_H

#include "plugin/compat.h"

namespace snug::merge
{

struct vtype
{
  // Both are 0 if they are not known.
  int sew = 0;
  int lmul_eighths = 0;
  // Is the policy undisturbed, on any path that leads here?
  bool tail_undisturbed = false;
  bool mask_undisturbed = false;
  // Is it the same on all paths?
  bool exact = false;

  int ratio () const { return sew * 8 / lmul_eighths; }
  bool operator== (const vtype &other) const;

  // Moves past INSN.
  void step (rtx_insn *insn);
};

// LMUL in eighths, from the value of the "vlmul" attribute.
int eighths_of (int vlmul);

// The vtype at the start of each block, by index.
std::vector<vtype> vtypes_on_entry ();

} // namespace snug::merge

#endif
