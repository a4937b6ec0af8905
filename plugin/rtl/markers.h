// Finds places for a block's debug instructions after the others have moved.

#ifndef SNUG_PLUGIN_RTL_MARKERS_H
#define SNUG_PLUGIN_RTL_MARKERS_H

#include "plugin/check/snapshot.h"

namespace snug::rtl
{

// Has BLOCK's order changed, counting its debug instructions?
bool is_reordered (const saved_block &block);

// Puts the debug instructions of BLOCK in their old order, with their old
// locations, as near to their statements as that allows.
void spread_debug_insns (const saved_block &block);

// A slot is the stretch before one of the non-debug INSNS of BB, or after the
// last.  This moves DEBUG to the end of one.
void move_to_slot (rtx_insn *debug, basic_block bb, const insn_list &insns,
                   int slot);

} // namespace snug::rtl

#endif
