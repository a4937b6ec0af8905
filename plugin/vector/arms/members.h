// Takes the members of small aggregates out of the forms that hide them from
// the register allocators.

#ifndef SNUG_PLUGIN_VECTOR_ARMS_MEMBERS_H
#define SNUG_PLUGIN_VECTOR_ARMS_MEMBERS_H

#include "plugin/compat.h"

namespace snug::arms
{

// Reads the elements of tuples with lane moves, where LRA would store the tuple
// on the stack.  Returns whether anything changed.
bool extract_elements ();

// Gives each float of a struct its own register, where GCC packs two into an
// integer.  Returns whether anything changed.
bool split_float_pairs ();

// The element of mode ELEMENT at byte OFFSET of the register VECTOR, as a
// VEC_SELECT, or null.
rtx select_element (rtx vector, scalar_mode element, int offset);

} // namespace snug::arms

#endif
