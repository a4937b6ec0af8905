// The rows of alternatives.def.

#ifndef SNUG_PLUGIN_JUDGE_ALTERNATIVES_H
#define SNUG_PLUGIN_JUDGE_ALTERNATIVES_H

#include "plugin/pass.h"
#include "plugin/promise.h"

namespace snug::judge
{

// The passes of GCC before which the judge sits, in their order.
enum class stage
{
  loops,
  sched1,
  ira,
  lra,
  postreload
};

struct alternative
{
  const char *name;
  stage when;
  effort least;
  // Would it change anything, and may it?
  promise (*survey) ();
  // Holds until the function ends.
  void (*apply) ();
};

const std::vector<alternative> &alternatives ();

} // namespace snug::judge

#endif
