// The values of the plugin's options.  Nothing here depends on GCC.

#ifndef SNUG_PLUGIN_OPTIONS_H
#define SNUG_PLUGIN_OPTIONS_H

#include <string>
#include <string_view>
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

// The options of the current function, or outside one, of the command line.
const options &get_options ();
void set_options (const options &chosen);

enum class effort
{
  fast,
  normal,
  max
};

effort current_effort ();

// Does skip=, or an only= that does not name it, turn PASS off?
bool is_turned_off (std::string_view pass);
// Does only= name PASS?  It then runs whatever the effort, and also in a
// function that seems to have registers enough.
bool is_asked_for (std::string_view pass);

// Is stress=SEED on?  If so, a pass skips its cost check, never its legality
// check.
inline bool
stressing ()
{
  return get_options ().stress != 0;
}

} // namespace snug

#endif
