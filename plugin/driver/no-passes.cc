// For a target that snug does not support: the compiler behaves as stock.

#include "plugin/driver/passes.h"

const bool snug::driver::has_passes = false;

void
snug::driver::register_passes ()
{
}
