// RISC-V.

#include "plugin/compat.h"

#include "plugin/arms/arms.h"
#include "plugin/liveness/liveness.h"
#include "plugin/merge/merge.h"
#include "plugin/pass.h"
#include "plugin/target/target.h"

namespace snug::target
{

void
register_passes ()
{
  arms::register_passes (always);
  liveness::register_passes ();
  merge::register_passes (always);
}

} // namespace snug::target
