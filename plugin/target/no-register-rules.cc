// For a target whose constraints forbid all that its ISA does, and whose
// registers hold a vector as memory does.

#include "plugin/target/target.h"

namespace snug::target
{

void
add_separations (rtx_insn *, rtx *, std::vector<rtl::separation> &)
{
}

poly_int64
unpacked_size (machine_mode)
{
  return 0;
}

} // namespace snug::target
