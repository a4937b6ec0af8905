// What the lane allocator must know about the target's vector registers.
// Each bank-*.cc implements this for one target.

#ifndef SNUG_PLUGIN_VECTOR_LANES_BANK_H
#define SNUG_PLUGIN_VECTOR_LANES_BANK_H

#include "plugin/compat.h"

#include "sched/colour/colouring.h"

namespace snug::lanes
{
using namespace sched::colouring;
}

namespace snug::lanes::bank
{

// The number of the first of the bank's bank_size registers.
unsigned int first_regno ();

// Do values of MODE belong in the bank?
bool holds (machine_mode mode);

// The mode of one member of the tuple mode MODE, or MODE if it is no tuple.
machine_mode member_mode (machine_mode mode);

// Is it known which of its registers holds each byte of a value of MODE?
bool has_known_lanes (machine_mode mode);

// Is INSN a load or store that also has a form for strided registers?
bool can_stride (rtx_insn *insn);
bool is_strided (rtx_insn *insn);
// The registers that can start a strided list of COUNT, and its step.
register_set strided_starts (int count);
int stride (int count);
// The strided form of INSN, for the registers that start at FIRST.
rtx strided_pattern (rtx_insn *insn, unsigned int first);

// Does this alternative of INSN, which is extracted, print a copy first?
bool copies_first (rtx_insn *insn, int alternative);

// Runs the target's own allocator for the bank, if it has one before IRA.
void run_early_allocator ();

} // namespace snug::lanes::bank

#endif
