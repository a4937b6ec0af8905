// What s390's narrow comparisons mean.

#ifndef SNUG_PLUGIN_TARGET_S390_COMPARES_H
#define SNUG_PLUGIN_TARGET_S390_COMPARES_H

#include "plugin/compat.h"

namespace snug::target
{

// If X is an unsigned comparison of a byte or a halfword with a number, one of
// words that sets the same condition code and shares its operand.  Or null.
rtx widened_compare (rtx x);

} // namespace snug::target

#endif
