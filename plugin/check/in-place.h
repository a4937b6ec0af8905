// Checks edits that leave each instruction in its place, and change only bits
// that are known or dead.  The symbolic checker knows nothing of such bits.

#ifndef SNUG_PLUGIN_CHECK_IN_PLACE_H
#define SNUG_PLUGIN_CHECK_IN_PLACE_H

#include "plugin/check/checker.h"

namespace snug::rtl
{

// For each narrow pseudo's number, the new pseudo whose low part stands for it.
using widenings = std::map<unsigned int, rtx>;

// All blocks but those in SAVED must be unchanged.
verdict check_in_place (const std::deque<saved_block> &saved,
                        const widenings &wider);

// Does any instruction but a debug one name the pseudo REGNO?
bool is_still_used (unsigned int regno);
// Has the pattern of OLD changed?  Unlike its own test, this is exact for an
// asm.
bool has_changed (const saved_insn &old);

// The parts of that check.
using edited_insns = std::vector<const saved_insn *>;
verdict wrong_insn (const rtx_insn *insn, const std::string &why);
verdict check_whole_loads (const edited_insns &edited);
verdict check_low_bits (const edited_insns &edited, const widenings &wider);

} // namespace snug::rtl

#endif
