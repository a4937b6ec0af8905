// Alias information for the loads and stores of RVV intrinsics, to which GCC
// gives none.

#ifndef SNUG_PLUGIN_VECTOR_MERGE_ALIAS_H
#define SNUG_PLUGIN_VECTOR_MERGE_ALIAS_H

#include "plugin/rtl/alias.h"

namespace snug::merge
{

// Makes the expansion of the current function, which must come next, record the
// pointer of each intrinsic in its MEMs.
void record_pointers ();

// What one instruction does to memory.
class access
{
public:
  explicit access (rtx_insn *insn);

  bool exists () const { return m_exists; }
  // Must this access and OTHER stay in order?
  bool conflicts_with (const access &other) const;

private:
  bool m_exists = false;
  bool m_writes = false;
  bool m_is_constant = false;
  bool m_is_spill = false;
  // Points into the object that is accessed; null if that is not known.
  tree m_pointer = NULL_TREE;
};

class object_oracle : public rtl::alias_oracle
{
public:
  bool may_overlap (const rtl::access &earlier,
                    const rtl::access &later) override;

private:
  std::map<int, access> m_known;
};

} // namespace snug::merge

#endif
