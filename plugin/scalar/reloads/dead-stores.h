// Finds the stores to spill slots that nothing reads.

#ifndef SNUG_PLUGIN_SCALAR_RELOADS_DEAD_STORES_H
#define SNUG_PLUGIN_SCALAR_RELOADS_DEAD_STORES_H

#include "plugin/rtl/slots.h"

namespace snug::reloads
{

struct dead_stores
{
  explicit dead_stores (const rtl::slot_table &slots);

  rtl::insn_list stores;
  // The debug instructions that may mean what one of them stored.
  rtl::insn_list bindings;
};

} // namespace snug::reloads

#endif
