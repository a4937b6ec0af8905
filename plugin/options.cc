#include "plugin/options.h"

#include <algorithm>

namespace snug
{
namespace
{

options current;

bool
contains (const std::vector<std::string> &list, std::string_view word)
{
  return std::find (list.begin (), list.end (), word) != list.end ();
}

} // namespace

const options &
get_options ()
{
  return current;
}

void
set_options (const options &chosen)
{
  current = chosen;
}

effort
current_effort ()
{
  return current.effort == "fast"  ? effort::fast
         : current.effort == "max" ? effort::max
                                   : effort::normal;
}

bool
is_turned_off (std::string_view pass)
{
  return contains (current.skip, pass)
         || (!current.only.empty () && !is_asked_for (pass));
}

bool
is_asked_for (std::string_view pass)
{
  return contains (current.only, pass);
}

} // namespace snug
