// Finds the reads of spill slots whose value is in a register on every path.

#ifndef SNUG_PLUGIN_SCALAR_RELOADS_HELD_SLOTS_H
#define SNUG_PLUGIN_SCALAR_RELOADS_HELD_SLOTS_H

#include "plugin/rtl/slots.h"

namespace snug::reloads
{

struct held_read
{
  // It may be a debug instruction.
  rtx_insn *insn;
  rtx slot;
  // The best of the registers that hold it.
  unsigned int regno;
};

std::vector<held_read> find_held_reads (const rtl::slot_table &slots);

} // namespace snug::reloads

#endif
