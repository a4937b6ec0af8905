// Computes values again where keeping them would cost a spill.

#ifndef SNUG_PLUGIN_SCALAR_LIVENESS_REMATERIALIZE_H
#define SNUG_PLUGIN_SCALAR_LIVENESS_REMATERIALIZE_H

#include "plugin/scalar/pressure/register-model.h"

namespace snug::liveness
{

// Use it once the blocks have their final order.
class rematerializer
{
public:
  rematerializer (register_model &registers, const target::description &target);

  // Rematerializes cheap instructions of BB next to the users of their results,
  // and notes the addresses of local variables that BB would spill.
  void visit (basic_block bb);
  // Recomputes those addresses, deletes what is now dead, and reports.
  void finish ();

private:
  register_model &m_registers;
  const target::description &m_target;
  std::set<unsigned> m_frame_addresses;
  int m_rematerialized = 0;
};

} // namespace snug::liveness

#endif
