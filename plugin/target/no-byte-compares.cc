// For the targets that can compare any register.

#include "plugin/target/byte-compares.h"

namespace snug::target
{

bool
compares_in_memory (const rtx_insn *)
{
  return false;
}

void
widen_compares ()
{
}

} // namespace snug::target
