// Checks that operations on 128-bit integers have become the same operations on
// their halves.

#ifndef SNUG_PLUGIN_CHECK_HALVES_H
#define SNUG_PLUGIN_CHECK_HALVES_H

#include "plugin/check/checker.h"

namespace snug::rtl
{

// For each pair's number, the new pseudos for its low and its high half.
using pair_halves = std::map<unsigned int, std::array<rtx, 2>>;

// All blocks but those in SAVED must be unchanged.  The old code has no pseudo
// from FIRST_NEW on.
verdict check_halves (const std::deque<saved_block> &saved,
                      const pair_halves &halves, unsigned int first_new);

} // namespace snug::rtl

#endif
