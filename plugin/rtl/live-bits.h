// Which bits of each hard register a later instruction can depend on, after
// allocation.  It does not take a narrow write to end the life of the other
// bits, although RTL allows that.

#ifndef SNUG_PLUGIN_RTL_LIVE_BITS_H
#define SNUG_PLUGIN_RTL_LIVE_BITS_H

#include "plugin/rtl/operands.h"

namespace snug::rtl
{

// The part of its register that the REG X takes.  For a general register that
// is a mask of bits.  For another it has one bit for each byte of a scalar.
uint64_t bits_of (const_rtx x);

// An instruction that loads one hard register, or a low part of it.
struct register_load
{
  rtx reg, mem;
};
// If PATTERN does that, and at most clobbers something besides.
std::optional<register_load> as_register_load (rtx pattern);

// What is live in a load's register just after it, by the load's UID.
std::map<int, uint64_t>
live_bits_after (const std::map<int, unsigned int> &regno_of_uid);

} // namespace snug::rtl

#endif
