// Keeps a function clear of GCC's faults around the prologue.  Stock code
// seldom reaches them, because it saves more registers, and earlier.

#ifndef SNUG_PLUGIN_SCALAR_FRAMES_GUARDS_H
#define SNUG_PLUGIN_SCALAR_FRAMES_GUARDS_H

namespace snug::frames
{

// Why the current function must not be shrink-wrapped though GCC would, or
// null.
const char *why_wrapping_is_wrong ();

// May GCC save a register below the prologue, and would that be right?
bool can_save_separately ();

// Before LRA, which lays out the frame: turns off each kind of shrink-wrapping
// that would be wrong.
void guard_prologue ();

// Before the prologue is made: keeps later passes from taking the frame
// pointer's register, unless that is saved.
void guard_frame_pointer ();

} // namespace snug::frames

#endif
