// Hands the rows of passes.def over to GCC.

#ifndef SNUG_PLUGIN_DRIVER_PASSES_H
#define SNUG_PLUGIN_DRIVER_PASSES_H

namespace snug::driver
{

// Has snug any for the compiler's target?
extern const bool has_passes;

void register_passes ();

} // namespace snug::driver

#endif
