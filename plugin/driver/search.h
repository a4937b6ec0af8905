// At effort=max, trials decide which passes run on a function.

#ifndef SNUG_PLUGIN_DRIVER_SEARCH_H
#define SNUG_PLUGIN_DRIVER_SEARCH_H

namespace snug::driver
{

// Each pass has a number below this.
constexpr int max_passes = 64;

// Should pass NUMBER run on the current function?  Without trials the answer is
// IS_DEFAULT.  With them it returns in each trial too.
bool should_run (int number, const char *name, bool is_default);

// Call it after each row of that pass.
void note_result (int number, bool has_changed);

// Costs the function's final code.  A trial ends here.
void end_search ();

} // namespace snug::driver

#endif
