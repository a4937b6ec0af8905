// What instructions do beyond their patterns.  Each target describes its own
// (plugin/target/), and every pass and the checker obey that one description.

#ifndef SNUG_PLUGIN_RTL_EFFECTS_H
#define SNUG_PLUGIN_RTL_EFFECTS_H

#include "plugin/rtl/operands.h"

namespace snug::rtl
{

// State that instructions depend on without naming it.
enum hidden_state
{
  // RISC-V's FRM, as scalar instructions read it.
  rounding_mode,
  // The vl that a fault-only-first load leaves, until the next vsetvli.
  loaded_length,
  hidden_state_count
};

// Two readers commute, and so do two clobbers.  No other pair does.
enum class contact : unsigned char
{
  none,
  reads,
  clobbers,
  writes
};

struct effects
{
  std::array<contact, hidden_state_count> states = {};
  // Its MEMs understate the bytes that it accesses, as with a stride.
  bool exceeds_mem = false;
  // No access may pass it, because it can leave the function, changes how
  // memory is accessed, or sets or tests the stack protector's canary.
  bool orders_memory = false;
  // It works from memory to memory a byte at a time, so it sees its own stores
  // if the two operands overlap.
  bool is_bytewise = false;
  // It frees the frame, and nothing in the RTL keeps accesses above it.
  bool frees_frame = false;
  // After it, the frame or the literal pool is another function's.
  bool replaces_frame = false;
};

effects effects_of (rtx_insn *insn);

// Is INSN a call or volatile?  Then it may read or change any state.
bool is_barrier (const rtx_insn *insn);

bool replaces_frame (rtx_insn *insn);

// Can the operation X trap, although it accesses no memory?
bool is_division (const_rtx x);

// Can a stray pointer reach MEM?  It cannot reach a spill slot or a constant.
bool is_exposed (const_rtx mem);

// Can the hidden effects of A and B, or their being barriers, keep them from
// changing places?  Their patterns may do so too.
bool hidden_conflict (rtx_insn *a, rtx_insn *b);

// Why no change is safe in the current function before its registers are
// allocated, or null.  Any change can move the allocator's own spill code.
const char *allocation_hazard ();

// From now until the function ends, every run of GCC's scheduler keeps hidden
// effects in order.  Otherwise snug's changes could expose its blindness.
void teach_scheduler ();
// Does so before sched1, if the function has any.  A wrong order from sched1
// may happen to be undone by sched2, but not by snug.
void guard_sched1 ();

} // namespace snug::rtl

#endif
