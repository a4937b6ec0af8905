// The liveness pass: orders each block's instructions so that fewer values are
// spilled.

#ifndef SNUG_PLUGIN_LIVENESS_LIVENESS_H
#define SNUG_PLUGIN_LIVENESS_LIVENESS_H

#include "plugin/pressure/machine.h"

namespace snug::liveness
{

void register_passes (machine (*describe) ());

} // namespace snug::liveness

#endif
