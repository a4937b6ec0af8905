// For a target on which any allocation is as safe as any other.

#include "plugin/target/target.h"

namespace snug::target
{

const char *
allocation_hazard ()
{
  return nullptr;
}

} // namespace snug::target
