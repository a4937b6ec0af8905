#include "plugin/pass.h"

#include "plugin/rtl/alias.h"
#include "plugin/rtl/effects.h"

namespace snug
{
namespace
{

int changes_made;
const char *running_heuristic = "";
bool (*judge_allows) ();

struct overruled_function
{
};

struct improved_function
{
};

// After any change, GCC's own passes may take a path that shows up a flaw.
struct changed_function
{
  changed_function ()
  {
    rtl::teach_scheduler ();
    rtl::mend_points_to_sets ();
  }
};

bool
contains (const std::vector<std::string> &list, std::string_view word)
{
  return std::find (list.begin (), list.end (), word) != list.end ();
}

pass_data
data_for (const char *name)
{
  return { RTL_PASS, name, OPTGROUP_OTHER, TV_PLUGIN_RUN, 0, 0, 0, 0, 0 };
}

// For code from an intrinsic, this is where the user called it.
dump_user_location_t
source_of (const rtx_insn *insn)
{
  location_t *call = block_nonartificial_location (insn_scope (insn));
  return call ? dump_user_location_t::from_location_t (*call)
              : dump_user_location_t (insn);
}

void
report (dump_flags_t kind, const rtx_insn *insn, const char *format,
        va_list arguments)
{
  if (!dump_enabled_p ())
    return;
  char *text = xvasprintf (format, arguments);
  dump_user_location_t where
      = insn && INSN_HAS_LOCATION (insn)
            ? source_of (insn)
            : dump_user_location_t::from_function_decl (current_function_decl);
  dump_printf_loc (kind, where, "snug: %s\n", text);
  // GCC copies these remarks only into dumps that asked for details.
  if (!(dump_flags & kind))
    trace ("%s", text);
  free (text);
}

} // namespace

pass::pass (const char *heuristic, const char *name)
    : rtl_opt_pass (data_for (name), g), m_heuristic (heuristic)
{
}

void
pass::insert (pass_positioning_ops where, const char *neighbour, int instance)
{
  register_pass (this, where, neighbour, instance);
}

bool
pass::is_requested (function *) const
{
  const options &chosen = get_options ();
  if (chosen.disable || optimize == 0 || optimize_debug
      || contains (chosen.skip, m_heuristic))
    return false;
  return chosen.only.empty () ? optimize >= 2
                              : contains (chosen.only, m_heuristic);
}

bool
pass::gate (function *fn)
{
  return is_requested (fn) && applies (fn);
}

unsigned int
pass::execute (function *fn)
{
  if (const char *hazard = rtl::allocation_hazard ())
    {
      report_missed (nullptr, "%s left %s alone: %s", m_heuristic,
                     current_function_name (), hazard);
      return 0;
    }
  if (g_timer)
    g_timer->push_client_item (name);
  rtl::scoped_value running (running_heuristic, m_heuristic);
  bool was_stale = df_lr->solutions_dirty;
  unsigned int todo = run (fn);
  // sched1 deletes dead code only if it finds the dataflow out of date.
  if (was_stale)
    df_mark_solutions_dirty ();
  else if (df_lr->solutions_dirty && !function_is_changed ())
    df_analyze ();
  if (g_timer)
    g_timer->pop_client_item ();
  return todo;
}

bool
out_of_changes ()
{
  int limit = get_options ().max_changes;
  return limit >= 0 && changes_made >= limit;
}

bool
is_overruled ()
{
  return rtl::held<overruled_function>;
}

bool
is_running (std::string_view heuristic)
{
  return heuristic == running_heuristic;
}

void
set_judge (bool (*allows) ())
{
  judge_allows = allows;
}

effort
current_effort ()
{
  if (get_options ().effort == "fast")
    return effort::fast;
  bool is_hot
      = profile_status_for_fn (cfun) == PROFILE_READ
        && cgraph_node::get (cfun->decl)->frequency == NODE_FREQUENCY_HOT;
  return is_hot || get_options ().effort == "max" ? effort::max
                                                  : effort::normal;
}

bool
may_commit ()
{
  if (!judge_permits () || !may_commit_unjudged ())
    return false;
  rtl::hold<improved_function> (rtl::until::function_end);
  return true;
}

bool
judge_permits ()
{
  if (reload_completed || !judge_allows || judge_allows ())
    return true;
  trace ("declined: the judge has not chosen snug's changes");
  rtl::hold<overruled_function> (rtl::until::before_ira);
  return false;
}

bool
may_commit_unjudged ()
{
  int limit = get_options ().max_changes;
  if (out_of_changes ())
    {
      trace ("declined: max-changes=%d is reached", limit);
      return false;
    }
  rtl::hold<changed_function> (rtl::until::function_end);
  if (limit > 0 && ++changes_made == limit)
    inform (DECL_SOURCE_LOCATION (current_function_decl),
            "snug: change %d, the last, is made by %qs in %qs", limit,
            current_pass->name, current_function_name ());
  return true;
}

bool
function_is_changed ()
{
  return rtl::held<changed_function>;
}

bool
a_pass_has_acted ()
{
  return rtl::held<improved_function>;
}

void
report_change (const rtx_insn *insn, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  report (MSG_OPTIMIZED_LOCATIONS, insn, format, arguments);
  va_end (arguments);
}

void
report_missed (const rtx_insn *insn, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  // A pass that the judge has stopped does not know why.
  if (!is_overruled ())
    report (MSG_MISSED_OPTIMIZATION, insn, format, arguments);
  va_end (arguments);
}

void
trace (const char *format, ...)
{
  if (!dump_file)
    return;
  va_list arguments;
  va_start (arguments, format);
  vfprintf (dump_file, format, arguments);
  va_end (arguments);
  fputc ('\n', dump_file);
}

} // namespace snug
