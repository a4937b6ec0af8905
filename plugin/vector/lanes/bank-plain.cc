// For banks that have neither strided accesses nor an allocator of their own.

#include "plugin/vector/lanes/bank.h"

namespace snug::lanes::bank
{

bool
can_stride (rtx_insn *)
{
  return false;
}

bool
is_strided (rtx_insn *)
{
  return false;
}

register_set
strided_starts (int)
{
  return 0;
}

int
stride (int)
{
  return 1;
}

rtx
strided_pattern (rtx_insn *, unsigned int)
{
  gcc_unreachable ();
}

bool
copies_first (rtx_insn *, int)
{
  return false;
}

void
run_early_allocator ()
{
}

} // namespace snug::lanes::bank
