// Checks the hard registers that pseudos are to have in LRA.

#ifndef SNUG_PLUGIN_CHECK_ASSIGNMENT_H
#define SNUG_PLUGIN_CHECK_ASSIGNMENT_H

#include "plugin/check/snapshot.h"

namespace snug::rtl
{

// What is wrong with reg_renumber, or "".  BEFORE is what it was for the SAVED
// blocks, which must be all, and ASSIGNED has the pseudos that were given
// something else.  Brings GCC's dataflow up to date.
std::string check_assignment (const std::deque<saved_block> &saved,
                              const std::vector<short> &before,
                              const_bitmap assigned);

} // namespace snug::rtl

#endif
