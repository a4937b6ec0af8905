// What keeps an instruction from moving a short way within its block.

#ifndef SNUG_PLUGIN_SCALAR_JOINS_MOTION_H
#define SNUG_PLUGIN_SCALAR_JOINS_MOTION_H

#include "plugin/compat.h"

namespace snug::joins
{

// The instructions that one may pass.
constexpr int max_distance = 16;

// Could INSN run elsewhere, as far as it alone shows?  It may clobber the
// flags.
bool is_movable (rtx_insn *insn);

// Can such an INSN change places with OTHER, the flags aside?
bool can_pass (rtx_insn *insn, rtx_insn *other);

// The same for all from FIRST to LAST, of which INSN is one.  It is false if an
// earlier move has put LAST first.
bool can_cross (rtx_insn *insn, rtx_insn *first, rtx_insn *last);

// What the hard registers that are live at some point leave for an instruction.
// It may need the flags, or some other particular register.
class room
{
public:
  explicit room (const_bitmap live);
  bool takes (const rtx_insn *insn) const;

private:
  bool m_has_flags = false, m_has_others = false;
};

} // namespace snug::joins

#endif
