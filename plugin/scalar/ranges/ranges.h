// Allocates the general registers afresh, between IRA and LRA.

#ifndef SNUG_PLUGIN_SCALAR_RANGES_RANGES_H
#define SNUG_PLUGIN_SCALAR_RANGES_RANGES_H

namespace snug::ranges
{

void run ();

// Before IRA: keeps the address of the stack protector's guard from being
// spilled, in a function that has been changed or that run () is likely to
// change.
void protect_guard_address ();

} // namespace snug::ranges

#endif
