// The passes that only s390 needs.

#ifndef SNUG_PLUGIN_TARGET_S390_PASSES_H
#define SNUG_PLUGIN_TARGET_S390_PASSES_H

#include "plugin/compat.h"

namespace snug::target
{

// Lets GCC allocate the registers that it has set aside although the current
// function does not need them.
void free_spare_registers ();

// Makes the comparisons of bytes and halfwords that are in registers compare
// whole words.
void widen_compares ();

// Gives a comparison the constant that is loaded just for it.
void compare_with_immediates ();

// Makes loads write their whole register where the rest of it is dead.
void remove_false_reads ();

// Keeps combine from the patterns that do not mean what they say.
void guard_combine ();

// Keeps the allocator from making byte-wise instructions of words that overlap.
void guard_storage ();

// Is MEM an aligned word of MODE?  Two such are the same word, or apart.
bool is_aligned (const_rtx mem, machine_mode mode);

} // namespace snug::target

#endif
