// A trial is a copy of the compiler that goes on with the current function as
// far as sched2, says what came of it, and ends.  It can reach no file.

#ifndef SNUG_PLUGIN_JUDGE_TRIAL_H
#define SNUG_PLUGIN_JUDGE_TRIAL_H

#include "plugin/compat.h"

#include "sched/judge/verdict.h"

namespace snug::judge
{

using sched::judge::measurement;

struct outcome
{
  enum
  {
    lost, // It was killed, or ran out of memory.
    crashed,
    rejected, // GCC gave an error.
    finished
  } kind = lost;
  // Has snug changed the function?
  bool is_changed = true;
  // Only if it has finished.
  std::optional<measurement> code = {};
};

// Returns twice: at once and with nothing in the trial, and then with its
// outcome in the compiler.  A trial that is lost is a fatal error.
std::optional<outcome> fork_trial ();

bool in_trial ();

[[noreturn]] void end_trial (const outcome &result);

} // namespace snug::judge

#endif
