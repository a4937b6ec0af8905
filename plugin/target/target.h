// What each target's files provide.  CMake compiles those of one target.

#ifndef SNUG_PLUGIN_TARGET_TARGET_H
#define SNUG_PLUGIN_TARGET_TARGET_H

#include "plugin/rtl/effects.h"
#include "plugin/rtl/register-rules.h"

namespace snug::target
{

// Adds to HIDDEN what INSN does beyond its pattern.
void add_hidden_effects (rtx_insn *insn, rtl::effects &hidden);

// Adds the overlaps that the ISA reserves in PATTERN, which is or was that of
// INSN, although its constraints allow them.
void add_separations (rtx_insn *insn, rtx *pattern,
                      std::vector<rtl::separation> &found);

// Does a register hold a vector of MODE with gaps between its elements? Returns
// the size of that register if so, and otherwise 0.
poly_int64 unpacked_size (machine_mode mode);

// See rtl::allocation_hazard.
const char *allocation_hazard ();

// Where the target has several patterns with one meaning, a new pattern that
// shows the checker the meaning of INSN.  Otherwise null.
rtx plain_form (rtx_insn *insn);

} // namespace snug::target

#endif
