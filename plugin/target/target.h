// What each target's files provide.  CMake compiles those of one target.

#ifndef SNUG_PLUGIN_TARGET_TARGET_H
#define SNUG_PLUGIN_TARGET_TARGET_H

#include "plugin/rtl/effects.h"

namespace snug::target
{

// Adds to HIDDEN what INSN does beyond its pattern.
void add_hidden_effects (rtx_insn *insn, rtl::effects &hidden);

// See rtl::allocation_hazard.
const char *allocation_hazard ();

// Where the target has several patterns with one meaning, a new pattern that
// shows the checker the meaning of INSN.  Otherwise null.
rtx plain_form (rtx_insn *insn);

} // namespace snug::target

#endif
