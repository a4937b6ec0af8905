// For the compilers that the lane allocator does not serve.

#include "plugin/arms/arms.h"

void
snug::arms::register_passes (bool (*) ())
{
}
