// The stack protector compares a canary in the frame with a guard elsewhere. An
// overflow that reached the guard's address could choose what it compares with,
// so that address must never be in the frame.

#ifndef SNUG_PLUGIN_RTL_STACK_GUARD_H
#define SNUG_PLUGIN_RTL_STACK_GUARD_H

#include "plugin/rtl/operands.h"

namespace snug::rtl
{

// Does INSN set or test the canary?
bool touches_canary (const rtx_insn *insn);

// The pseudos from which the guard's address is made.
std::set<unsigned int> guard_address_pseudos ();

// Does one of them live across an instruction that has no part in that?
bool guard_address_is_exposed ();

// Does the address come from a spill slot, or is it about to get one?
bool guard_address_is_spilled ();

// Could rematerialize_guard_address () make it safe?  It may not be exposed
// yet, but any scheduler can see to that.
bool can_protect_guard_address ();

// Works an exposed address out again right before each use, so that no
// allocator has a reason to spill it.
void rematerialize_guard_address ();

// Does so if snug has changed the function, and so what the allocator spills.
void protect_guard_address ();

} // namespace snug::rtl

#endif
