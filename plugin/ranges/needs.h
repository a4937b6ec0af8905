// What an instruction's constraints ask of the bank's members.  A mistake here
// costs speed only, since LRA mends whatever does not fit.

#ifndef SNUG_PLUGIN_RANGES_NEEDS_H
#define SNUG_PLUGIN_RANGES_NEEDS_H

#include "plugin/ranges/bank.h"

namespace snug::ranges
{

solver::instruction needs_of (rtx_insn *insn, const bank &general);

} // namespace snug::ranges

#endif
