// For a target that snug does not support: the compiler behaves as stock.

#include "plugin/driver/passes.h"

void
snug::driver::register_passes ()
{
}
