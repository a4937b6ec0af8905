// Follows the instructions of a dispatch along one path: those that set a
// register to a number, add to it, compare it, and branch on it.

#ifndef SNUG_PLUGIN_CHECK_KNOWN_VALUES_H
#define SNUG_PLUGIN_CHECK_KNOWN_VALUES_H

#include "plugin/rtl/operands.h"

namespace snug::rtl
{

class known_values
{
public:
  // Returns false if what PATTERN sets is not known.
  bool execute (const_rtx pattern);
  // For the PATTERN of a conditional jump.
  std::optional<bool> is_taken (const_rtx pattern) const;
  // For an instruction that is no part of the dispatch.  Returns false if it
  // reads a register that the dispatch has written.
  bool pass (rtx_insn *insn);
  // Forgets the registers that are not LIVE.
  void keep (const_bitmap live);
  bool empty () const { return m_values.empty (); }

private:
  std::optional<HOST_WIDE_INT> value_of (const_rtx x) const;

  // A comparison's is the difference.  A clobbered register has none.
  std::map<unsigned int, std::optional<HOST_WIDE_INT>> m_values;
};

} // namespace snug::rtl

#endif
