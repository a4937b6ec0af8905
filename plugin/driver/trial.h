// A trial is a copy of the compiler that goes on with the current function as
// far as sched2, says what came of it, and ends.  It can reach no file.

#ifndef SNUG_PLUGIN_DRIVER_TRIAL_H
#define SNUG_PLUGIN_DRIVER_TRIAL_H

#include "plugin/compat.h"

#include "plugin/driver/search.h"
#include "sched/trials/verdict.h"

namespace snug::driver
{

using sched::trials::measurement;

struct outcome
{
  enum
  {
    lost, // It was killed, or ran out of memory.
    crashed,
    rejected, // GCC gave an error.
    finished
  } kind = lost;
  // Only if it has finished, and has something new to show.
  std::optional<measurement> code = {};
  // The passes that have changed the function.
  std::bitset<max_passes> changers = {};
};

// Returns twice: at once and with nothing in the trial, and then with its
// outcome in the compiler.  A trial that is lost is a fatal error.
std::optional<outcome> fork_trial ();

bool in_trial ();

[[noreturn]] void end_trial (const outcome &result);

} // namespace snug::driver

#endif
