// Which options hold for a function.  They come from three places, and a later
// one overrides an earlier one:
//
//   1. the command line of this compiler, which under LTO is the link's;
//   2. under LTO, the command line that the function's file was compiled with;
//   3. __attribute__ ((snug ("off"))) or ((snug ("KEY=VALUE", ...))).
//
// But "disable" from any of them is final, and follows a function's code into
// the functions that inline it.

#ifndef SNUG_PLUGIN_DRIVER_SETTINGS_H
#define SNUG_PLUGIN_DRIVER_SETTINGS_H

#include "plugin/compat.h"

#include "plugin/driver/option-parser.h"

namespace snug
{

// PARSED is what the arguments of PLUGIN say.  Also registers the attribute.
void register_settings (const plugin_name_args &plugin, const options &parsed);

// Makes get_options () give those of the current function.  "disable" is set if
// skip-functions names it.
void select_options ();

void report_option_error (const option_error &problem);

} // namespace snug

#endif
