// Any other target: no pass, so the compiler behaves as stock.

#include "plugin/target/target.h"

namespace snug::target
{

void
register_passes ()
{
}

} // namespace snug::target
