// Spills the values of a large block piecewise, as sched/spill/splits.h plans.

#ifndef SNUG_PLUGIN_SCALAR_LIVENESS_BLOCK_SPLITTER_H
#define SNUG_PLUGIN_SCALAR_LIVENESS_BLOCK_SPLITTER_H

#include "plugin/scalar/liveness/region-builder.h"
#include "plugin/rtl/stack-guard.h"
#include "plugin/rtl/transaction.h"
#include "sched/spill/splits.h"

namespace snug::liveness
{

// Use it last: it leaves no room for any other change to a block.
class block_splitter
{
public:
  block_splitter (register_model &registers, const target::description &target);

  void visit (basic_block bb);
  // Deletes the loads that are now dead, and reports.
  void finish ();

private:
  rtx save (rtl::transaction &change, const block_region &block,
            const sched::split &part);
  void emit (rtl::transaction &change, const block_region &block,
             const sched::split &part);

  register_model &m_registers;
  const target::description &m_target;
  // No saved value outlives its block, so all blocks share these.
  std::map<std::pair<int, machine_mode>, rtx> m_slots;
  std::set<unsigned int> m_guard_address = rtl::guard_address_pseudos ();
  rtl::gcc_oracle m_oracle;
  int m_values = 0;
};

} // namespace snug::liveness

#endif
