// Allocates the general registers afresh, between IRA and LRA.

#ifndef SNUG_PLUGIN_SCALAR_RANGES_RANGES_H
#define SNUG_PLUGIN_SCALAR_RANGES_RANGES_H

namespace snug::ranges
{

// Before IRA: keeps the address of the stack protector's guard from being
// spilled, in a function that run () is likely to change.
void prepare ();

void run ();

} // namespace snug::ranges

#endif
