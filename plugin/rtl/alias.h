// Which accesses to memory may change places.

#ifndef SNUG_PLUGIN_RTL_ALIAS_H
#define SNUG_PLUGIN_RTL_ALIAS_H

#include "plugin/compat.h"

namespace snug::rtl
{

struct access
{
  rtx_insn *insn;
  rtx mem;
  bool writes;
};

// The checker takes its answers on trust.
class alias_oracle
{
public:
  virtual ~alias_oracle () = default;
  // May two accesses touch the same bytes?  At least one of them writes.
  virtual bool may_overlap (const access &earlier, const access &later) = 0;
};

// Asks GCC's own analysis, while one of GCC's passes has it running.
class borrowed_oracle : public alias_oracle
{
public:
  bool may_overlap (const access &earlier, const access &later) override;
};

// Runs that analysis itself, when it is first needed.
class gcc_oracle : public borrowed_oracle
{
public:
  ~gcc_oracle () override;
  // Analyzes the function as it is now, unless that has been done.
  void prepare ();
  bool may_overlap (const access &earlier, const access &later) override;

private:
  bool m_is_prepared = false;
};

// When variables come to share a stack slot, GCC adds each to the points-to
// sets that hold another, but does not note that one of them may have escaped.
// Call this before anything that asks GCC about aliases.
void mend_points_to_sets ();

} // namespace snug::rtl

#endif
