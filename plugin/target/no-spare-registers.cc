// For the targets on which GCC allocates every register that it can.

#include "plugin/target/spare-registers.h"

namespace snug::target
{

bool
has_spare_registers ()
{
  return false;
}

void
free_spare_registers ()
{
}

bool
is_taken_later (unsigned int)
{
  return false;
}

} // namespace snug::target
