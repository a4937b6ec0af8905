// Builds identical tuples once.

#ifndef SNUG_PLUGIN_VECTOR_TUPLES_REUSE_H
#define SNUG_PLUGIN_VECTOR_TUPLES_REUSE_H

#include "plugin/rtl/transaction.h"

namespace snug::tuples
{

// Forms each set of identical tuples in one place, and outside the loops that
// their members do not change in.  Returns whether anything changed.
bool reuse_tuples (rtl::transaction &change);

} // namespace snug::tuples

#endif
