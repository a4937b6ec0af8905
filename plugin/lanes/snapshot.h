// Lets a pass try a change on the real insns, and take it back.

#ifndef SNUG_PLUGIN_LANES_SNAPSHOT_H
#define SNUG_PLUGIN_LANES_SNAPSHOT_H

#include "plugin/compat.h"

namespace snug::lanes
{

// Puts the function's insns back as they were at the end of the scope, unless
// told to keep the changes.  In between, insns can be edited, moved, added and
// deleted, but blocks and edges must stay.  Snapshots nest.
class snapshot
{
public:
  snapshot ();
  ~snapshot ();
  snapshot (const snapshot &) = delete;
  snapshot &operator= (const snapshot &) = delete;

  void keep () { m_keep = true; }

private:
  // Each insn, and a copy that owns its original pattern and notes.
  std::vector<std::pair<rtx_insn *, rtx>> m_insns;
  std::vector<std::pair<rtx_insn *, rtx_insn *>> m_block_ends;
  std::bitset<FIRST_PSEUDO_REGISTER> m_ever_live;
  int m_first_new_uid;
  bool m_keep = false;
};

} // namespace snug::lanes

#endif
