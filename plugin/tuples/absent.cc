// Before GCC 14 there is no early_ra, and so no tuples pass.

#include "plugin/tuples/tuples.h"

void
snug::tuples::register_passes ()
{
}
