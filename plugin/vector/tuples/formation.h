// Recognises the insns that form a tuple.

#ifndef SNUG_PLUGIN_VECTOR_TUPLES_FORMATION_H
#define SNUG_PLUGIN_VECTOR_TUPLES_FORMATION_H

#include "plugin/vector/lanes/references.h"
#include "plugin/rtl/transaction.h"

namespace snug::tuples
{

// The tuple pseudo that INSN helps to form, or null.  Such an insn is a clobber
// of the tuple, or copies a pseudo or a constant into some of it.
rtx formed_tuple (rtx_insn *insn);

// A tuple that is formed in one block from values that never change, and is not
// set anywhere else.  It can be formed wherever those values are available.
struct formation
{
  rtx tuple;
  std::vector<rtx_insn *> insns;
  // What each lane receives: a register, a subreg or a constant.
  std::vector<rtx> members;
  // The insns that set the members' pseudos, and those that read the tuple.
  std::vector<rtx_insn *> sources, users;

  basic_block block () const { return BLOCK_FOR_INSN (insns.back ()); }
};

// Provides dataflow information, dominators and loops while it exists.
class formation_finder
{
public:
  formation_finder ();
  ~formation_finder ();
  formation_finder (const formation_finder &) = delete;
  formation_finder &operator= (const formation_finder &) = delete;

  // All formations, in the order of the insns.
  std::vector<formation> find () const;
};

// Does A come before B on every path to B?
bool comes_before (rtx_insn *a, rtx_insn *b);

// Deletes the clobbers that mark where the life of TUPLE starts and ends.
void delete_clobbers (rtl::transaction &change, rtx tuple);

} // namespace snug::tuples

#endif
