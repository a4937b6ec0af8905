// AArch64.

#include "plugin/compat.h"

#include "plugin/arms/arms.h"
#include "plugin/liveness/liveness.h"
#include "plugin/pass.h"
#include "plugin/target/target.h"
#include "plugin/tuples/tuples.h"

namespace snug::target
{

void
register_passes ()
{
  arms::register_passes (always);
  tuples::register_passes ();
  liveness::register_passes ();
}

} // namespace snug::target
