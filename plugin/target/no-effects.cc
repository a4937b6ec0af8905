// For a target whose patterns say all that its instructions do.

#include "plugin/target/target.h"

namespace snug::target
{

void
add_hidden_effects (rtx_insn *, rtl::effects &)
{
}

rtx
plain_form (rtx_insn *)
{
  return nullptr;
}

} // namespace snug::target
