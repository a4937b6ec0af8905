// Tells IRA what it would otherwise get wrong about the current function.

#ifndef SNUG_PLUGIN_SCALAR_LIVENESS_ALLOCATOR_HINTS_H
#define SNUG_PLUGIN_SCALAR_LIVENESS_ALLOCATOR_HINTS_H

#include "plugin/target/description.h"

namespace snug::liveness
{

// IRA may count the FP registers as room for an integer, and then colours that
// one last.  This is for integers that are known to fit.
void keep_in_general_registers (unsigned regno);

// For a target whose literal pool takes a register.  If LRA is the first to put
// a constant there, it spills whatever IRA gave that register to, however hot.
// This sets the register aside before IRA, if LRA is certain to need it.
void foresee_literal_pool ();

} // namespace snug::liveness

#endif
