#include "plugin/rtl/function-state.h"

namespace snug::rtl
{
namespace
{

std::vector<std::pair<until, std::function<void ()>>> undo_log;

class release_pass : public rtl_opt_pass
{
public:
  release_pass (const char *name, until now)
      : rtl_opt_pass ({ RTL_PASS, name, OPTGROUP_NONE, TV_NONE, 0, 0, 0, 0, 0 },
                      g),
        m_now (now)
  {
  }

  bool gate (function *) final { return !undo_log.empty (); }
  unsigned int execute (function *) final
  {
    release (m_now);
    return 0;
  }

private:
  until m_now;
};

} // namespace

void
on_release (until when, std::function<void ()> undo)
{
  undo_log.emplace_back (when, std::move (undo));
}

void
release (until now)
{
  for (size_t i = undo_log.size (); i-- > 0;)
    if (undo_log[i].first <= now)
      {
        undo_log[i].second ();
        undo_log.erase (undo_log.begin () + i);
      }
}

void
register_release_passes ()
{
  register_pass (new release_pass ("*snug_release", until::before_ira),
                 PASS_POS_INSERT_BEFORE, "ira", 1);
  // The end is reached even after an error.  Another plugin can skip any one
  // pass, so there are two.
  for (const char *name : { "*snug_end", "*snug_end_again" })
    register_pass (new release_pass (name, until::function_end),
                   PASS_POS_INSERT_BEFORE, "*clean_state", 1);
}

} // namespace snug::rtl
