// The passes that choose the registers of tuples, LMUL groups and tiles.

#ifndef SNUG_PLUGIN_VECTOR_TUPLES_TUPLES_H
#define SNUG_PLUGIN_VECTOR_TUPLES_TUPLES_H

namespace snug::tuples
{

// Forms AArch64's tuples with few moves.
void run ();
// Counts the pairs that tuple-fusion=hooks has kept together.
void report_hooks ();
// Keeps early_ra away from a function that it would miscompile.
void guard_early_ra ();

// Removes the moves around the parts of RISC-V's groups.
void allocate_groups ();

// Chooses the registers of vector code that nearly fills the bank.  The second
// takes only the fullest regions, before GCC pairs their loads.
void allocate_tiles ();
void allocate_full_tiles ();

} // namespace snug::tuples

#endif
