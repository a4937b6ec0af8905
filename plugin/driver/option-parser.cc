#include "plugin/driver/option-parser.h"

#include <algorithm>
#include <charconv>

namespace snug
{
namespace
{

using words = std::vector<std::string>;
using outcome = std::optional<option_error>;

const char *const core_choices = "auto"
#define SNUG_CORE(name, ...) "|" name
#include "sched/rvv/cores.def"
#undef SNUG_CORE
    ;

std::string
pass_names ()
{
  std::string names;
#define SNUG_PASS(name, ...) names += "|" name;
#define SNUG_STEP(...)
#define SNUG_SUPPORT(...)
#include "plugin/driver/passes.def"
  return names.substr (1);
}

words
split (const std::string &text, char separator)
{
  words result;
  for (size_t start = 0; !text.empty () && start <= text.size ();)
    {
      size_t end = std::min (text.find (separator, start), text.size ());
      result.push_back (text.substr (start, end - start));
      start = end + 1;
    }
  return result;
}

std::string
quoted_option (const std::string &key)
{
  return "'-fplugin-arg-snug-" + key + "'";
}

outcome
missing_value (const std::string &key, const std::string &expected)
{
  return option_error{ "missing value for " + quoted_option (key)
                           + "; expected " + expected,
                       {},
                       {} };
}

outcome
check_choice (const std::string &key, const std::string &value,
              const std::string &choices)
{
  words known = split (choices, '|');
  if (std::find (known.begin (), known.end (), value) != known.end ())
    return {};
  return option_error{ "unknown value '" + value + "' for "
                           + quoted_option (key) + "; expected " + choices,
                       value, known };
}

outcome
parse_flag (bool &result, const std::string &key, const char *value)
{
  std::string text = value ? value : "on";
  if (outcome error = check_choice (key, text, "on|off"))
    return error;
  result = text == "on";
  return {};
}

outcome
parse_number (int &result, const std::string &key, const std::string &text,
              int low, int high)
{
  std::string expected = "a whole number from " + std::to_string (low) + " to "
                         + std::to_string (high);
  if (text.empty ())
    return missing_value (key, expected);
  int number = 0;
  const char *end = text.data () + text.size ();
  auto [stop, status] = std::from_chars (text.data (), end, number);
  if (status != std::errc () || stop != end || number < low || number > high)
    return option_error{ "invalid value '" + text + "' for "
                             + quoted_option (key) + "; expected " + expected,
                         {},
                         {} };
  result = number;
  return {};
}

outcome
parse_choice (std::string &result, const std::string &key,
              const std::string &text, const std::string &choices)
{
  if (text.empty ())
    return missing_value (key, choices);
  if (outcome error = check_choice (key, text, choices))
    return error;
  result = text;
  return {};
}

// A list that is given twice grows, so that a project can add to the flags of
// its distribution.
outcome
parse_list (words &result, const std::string &key, const std::string &text,
            const std::string &choices)
{
  words items = split (text, ',');
  if (items.empty () || std::count (items.begin (), items.end (), ""))
    return missing_value (key, "a comma-separated list of "
                                   + (choices.empty () ? "names" : choices));
  if (!choices.empty ())
    for (const std::string &item : items)
      if (outcome error = check_choice (key, item, choices))
        return error;
  result.insert (result.end (), items.begin (), items.end ());
  return {};
}

} // namespace

std::optional<option_error>
parse_option (options &result, const std::string &key, const char *value)
{
  std::string text = value ? value : "";
  words keys;
  auto matches
      = [&] (const char *name) { return keys.emplace_back (name) == key; };
#define SNUG_FLAG(member, name, initial, help)                                 \
  if (matches (name))                                                          \
    return parse_flag (result.member, key, value);
#define SNUG_NUMBER(member, name, initial, low, high, help)                    \
  if (matches (name))                                                          \
    return parse_number (result.member, key, text, low, high);
#define SNUG_CHOICE(member, name, initial, choices, help)                      \
  if (matches (name))                                                          \
    return parse_choice (result.member, key, text, choices);
#define SNUG_LIST(member, name, choices, help)                                 \
  if (matches (name))                                                          \
    return parse_list (result.member, key, text, choices);
#include "plugin/options.def"
#undef SNUG_FLAG
#undef SNUG_NUMBER
#undef SNUG_CHOICE
#undef SNUG_LIST
  return option_error{ "unknown option " + quoted_option (key), key, keys };
}

std::vector<option_description>
describe_options ()
{
  using std::string;
  using std::to_string;
  auto list_of = [] (const string &choices)
    { return "=" + (choices.empty () ? "NAME" : choices) + ",..."; };
  return {
#define SNUG_FLAG(member, name, initial, help)                                 \
  { name "[=on|off]", initial ? "on" : "off", help },
#define SNUG_NUMBER(member, name, initial, low, high, help)                    \
  { name "=" + to_string (low) + ".." + to_string (high), to_string (initial), \
    help },
#define SNUG_CHOICE(member, name, initial, choices, help)                      \
  { name "=" + string (choices), initial, help },
#define SNUG_LIST(member, name, choices, help)                                 \
  { name + list_of (choices), "", help },
#include "plugin/options.def"
  };
}

} // namespace snug
