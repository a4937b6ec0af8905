// The plugin's entry point: checks the compiler, reads the options, and
// registers the passes.

#include "plugin/compat.h"

#include "plugin/driver/host-check.h"
#include "plugin/driver/passes.h"
#include "plugin/driver/settings.h"

namespace snug
{
namespace
{

void
register_help (const char *plugin_name)
{
  static std::string help
      = "Options, each given as -fplugin-arg-snug-KEY[=VALUE]:";
  for (const option_description &option : describe_options ())
    {
      help += "\n      " + option.usage + "\n          " + option.help;
      if (!option.initial.empty ())
        help += " Default: " + option.initial + ".";
    }
  static plugin_info info = { SNUG_VERSION, help.c_str () };
  register_callback (plugin_name, PLUGIN_INFO, nullptr, &info);
}

// Returning failure from plugin_init would add a second, vaguer message.
void
refuse_host (const std::string &mismatch, const options &parsed)
{
  if (parsed.disable)
    return;
  // Not a real warning: -Werror must not turn the fallback into a failure.
  if (parsed.on_mismatch == "warn")
    fprintf (stderr, "snug: warning: %s (compiling without it)\n",
             mismatch.c_str ());
  else
    error ("snug: %s", mismatch.c_str ());
}

} // namespace
} // namespace snug

__attribute__ ((visibility ("default"))) int
plugin_init (plugin_name_args *plugin, plugin_gcc_version *version)
{
  using namespace snug;
  options parsed;
  std::vector<option_error> problems;
  for (int i = 0; i < plugin->argc; i++)
    if (auto problem
        = parse_option (parsed, plugin->argv[i].key, plugin->argv[i].value))
      problems.push_back (*problem);

  std::string mismatch = describe_mismatch (version);
  if (!mismatch.empty ())
    {
      refuse_host (mismatch, parsed);
      return 0;
    }

  for (const option_error &problem : problems)
    report_option_error (problem);
  register_help (plugin->base_name);
  register_settings (*plugin, parsed);
  // Also under "disable", so that GCC still knows the names of the dumps.
  if (problems.empty ())
    driver::register_passes ();
  return 0;
}
