// s390x.

#include "plugin/compat.h"

#include "plugin/arms/arms.h"
#include "plugin/liveness/liveness.h"
#include "plugin/pass.h"
#include "plugin/target/target.h"

namespace snug::target
{

void
register_passes ()
{
  arms::register_passes (never);
  liveness::register_passes ();
}

} // namespace snug::target
