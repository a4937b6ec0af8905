#include "plugin/rtl/changes.h"

#include "plugin/rtl/alias.h"
#include "plugin/rtl/effects.h"

namespace snug
{
namespace
{

int changes_made;

// After any change, GCC's own passes may take a path that shows up a flaw.
struct changed_function
{
  changed_function ()
  {
    rtl::teach_scheduler ();
    rtl::mend_points_to_sets ();
  }

  int changes = 0;
};

// For code from an intrinsic, this is where the user called it.
dump_user_location_t
source_of (const rtx_insn *insn)
{
  location_t *call = block_nonartificial_location (insn_scope (insn));
  return call ? dump_user_location_t::from_location_t (*call)
              : dump_user_location_t (insn);
}

bool
is_printed (dump_flags_t kind)
{
  const std::string &wanted = get_options ().remarks;
  return wanted == "all"
         || (wanted == "changes" && kind == MSG_OPTIMIZED_LOCATIONS);
}

// As -fopt-info would.
void
print (dump_flags_t kind, location_t where, const std::string &line)
{
  if (expanded_location place = expand_location (where); place.line > 0)
    fprintf (stderr, "%s:%d:%d: ", place.file, place.line, place.column);
  fprintf (stderr, "%s: %s\n",
           kind == MSG_OPTIMIZED_LOCATIONS ? "optimized" : "missed",
           line.c_str ());
}

void
report (dump_flags_t kind, const rtx_insn *insn, const char *format,
        va_list arguments)
{
  if (!wants_reports ())
    return;
  char *text = xvasprintf (format, arguments);
  std::string line = reporting_pass
                         ? "snug: " + std::string (reporting_pass) + ": " + text
                         : "snug: " + std::string (text);
  dump_user_location_t where;
  if (insn && INSN_HAS_LOCATION (insn))
    where = source_of (insn);
  else if (current_function_decl)
    where = dump_user_location_t::from_function_decl (current_function_decl);
  if (is_printed (kind))
    print (kind, where.get_location_t (), line);
  if (dump_enabled_p ())
    dump_printf_loc (kind, where, "%s\n", line.c_str ());
  // GCC copies these remarks only into dumps that asked for details.
  if (!(dump_flags & kind))
    trace ("%s", text);
  free (text);
}

} // namespace

bool
out_of_changes ()
{
  int limit = get_options ().max_changes;
  return limit >= 0 && changes_made >= limit;
}

bool
may_commit ()
{
  int limit = get_options ().max_changes;
  if (out_of_changes ())
    {
      trace ("declined: max-changes=%d is reached", limit);
      return false;
    }
  rtl::hold<changed_function> (rtl::until::function_end).changes++;
  if (limit > 0 && ++changes_made == limit)
    inform (DECL_SOURCE_LOCATION (current_function_decl),
            "snug: change %d, the last, is made by %qs in %qs", limit,
            current_pass->name, current_function_name ());
  return true;
}

int
changes_to_function ()
{
  return rtl::held<changed_function> ? rtl::held<changed_function>->changes : 0;
}

bool
wants_reports ()
{
  return dump_enabled_p () || get_options ().remarks != "off";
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
