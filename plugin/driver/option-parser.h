// Parses and describes the options.  Nothing here depends on GCC.

#ifndef SNUG_PLUGIN_DRIVER_OPTION_PARSER_H
#define SNUG_PLUGIN_DRIVER_OPTION_PARSER_H

#include "plugin/options.h"

#include <optional>

namespace snug
{

struct option_error
{
  std::string message;
  // The word that was not understood, if any, and those that would have been.
  std::string misspelt;
  std::vector<std::string> candidates;
};

// Applies KEY=VALUE to RESULT.  VALUE is null if there was no '='.
std::optional<option_error>
parse_option (options &result, const std::string &key, const char *value);

struct option_description
{
  std::string usage;
  std::string initial;
  std::string help;
};

std::vector<option_description> describe_options ();

} // namespace snug

#endif
