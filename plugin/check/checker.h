// Checks the RTL that a change has left against the RTL that was there.  It
// knows nothing of how the change was made.

#ifndef SNUG_PLUGIN_CHECK_CHECKER_H
#define SNUG_PLUGIN_CHECK_CHECKER_H

#include "plugin/check/comparison.h"

namespace snug::rtl
{

struct verdict
{
  enum
  {
    right,
    wrong,
    // The function is too large to follow.
    unknown
  } kind = right;
  std::string reason;
  std::vector<repair> repairs;
};

// All blocks but those in SAVED must be unchanged.
verdict check (const std::deque<saved_block> &saved, alias_oracle &oracle);

} // namespace snug::rtl

#endif
