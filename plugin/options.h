// The plugin's options and their parser.  Nothing here depends on GCC.

#ifndef SNUG_PLUGIN_OPTIONS_H
#define SNUG_PLUGIN_OPTIONS_H

#include <optional>
#include <string>
#include <vector>

namespace snug
{

struct options
{
#define SNUG_FLAG(member, key, initial, help) bool member = initial;
#define SNUG_NUMBER(member, key, initial, low, high, help) int member = initial;
#define SNUG_CHOICE(member, key, initial, choices, help)                       \
  std::string member = initial;
#define SNUG_LIST(member, key, choices, help) std::vector<std::string> member;
#include "plugin/options.def"
#undef SNUG_FLAG
#undef SNUG_NUMBER
#undef SNUG_CHOICE
#undef SNUG_LIST
};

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
