// The liveness pass: orders each block's instructions so that fewer values are
// spilled.

#ifndef SNUG_PLUGIN_LIVENESS_LIVENESS_H
#define SNUG_PLUGIN_LIVENESS_LIVENESS_H

#include "plugin/compat.h"

#include "sched/region.h"

namespace snug::liveness
{

struct register_bank
{
  const char *name;
  reg_class members;
  bool floating;
  // See sched::bank.  Found by measuring.
  int reserved;
};

// The machine that the current function is compiled and tuned for.
struct machine
{
  // The general registers come first.
  std::vector<register_bank> banks;
  sched::core core;
  // True if blocks with FP or vector tuples belong to another pass.
  bool leave_tuples = false;
};

void register_passes (bool (*on_by_default) (), machine (*describe) ());

} // namespace snug::liveness

#endif
