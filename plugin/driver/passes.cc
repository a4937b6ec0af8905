#include "plugin/compat.h"

#include "plugin/driver/passes.h"

#include "plugin/driver/search.h"
#include "plugin/driver/settings.h"
#include "plugin/rtl/changes.h"
#include "plugin/rtl/effects.h"
#include "plugin/rtl/last-schedule.h"
#include "plugin/rtl/stack-guard.h"
#include "plugin/scalar/extensions/extensions.h"
#include "plugin/scalar/frames/frames.h"
#include "plugin/scalar/frames/guards.h"
#include "plugin/scalar/frames/hoist.h"
#include "plugin/scalar/halves/halves.h"
#include "plugin/scalar/joins/joins.h"
#include "plugin/scalar/liveness/invariants.h"
#include "plugin/scalar/liveness/liveness.h"
#include "plugin/scalar/ranges/ranges.h"
#include "plugin/scalar/ranges/sink.h"
#include "plugin/scalar/ranges/starts.h"
#include "plugin/scalar/reloads/reloads.h"
#include "plugin/target/s390-passes.h"
#include "plugin/vector/arms/arms.h"
#include "plugin/vector/merge/merge.h"
#include "plugin/vector/tuples/tuples.h"

namespace snug::driver
{
namespace
{

// CMake names one of the first four as SNUG_TARGET.
enum : unsigned int
{
  s390 = 1,
  aarch64 = 2,
  riscv = 4,
  x86 = 8,
  all = s390 | aarch64 | riscv | x86,
  from_gcc_14 = 16
};

// Next to the first instance of one of GCC's passes.
struct place
{
  pass_positioning_ops side;
  const char *neighbour;
  opt_pass_type type = RTL_PASS;
};

constexpr place
before (const char *neighbour)
{
  return { PASS_POS_INSERT_BEFORE, neighbour };
}

constexpr place
after (const char *neighbour)
{
  return { PASS_POS_INSERT_AFTER, neighbour };
}

constexpr place before_expansion
    = { PASS_POS_INSERT_AFTER, "optimized", GIMPLE_PASS };

struct row
{
  // Null for a support row.
  const char *name;
  const char *dump;
  unsigned int targets;
  // Only in the main row of a pass.
  std::optional<effort> least;
  place where;
  // Null if this build lacks it.
  void (*run) ();
};

constexpr bool
is_built (unsigned int targets)
{
  return (targets & SNUG_TARGET)
         && (BUILDING_GCC_MAJOR >= 14 || !(targets & from_gcc_14));
}

// Gives one of GCC's flags another value, unless the user has chosen one.
template <typename T>
void
change_flag (T &flag, bool is_users, std::common_type_t<T> value)
{
  if (is_users || flag == value || !may_commit ())
    return;
  rtl::set_flag (flag, value, rtl::until::function_end);
  report_change (nullptr, "set for %s", current_function_name ());
}

#define SNUG_SETTING(flag, value)                                              \
  +[] { change_flag (flag, global_options_set.x_##flag, value); }
#define SNUG_ROW(name, dump, targets, least, where, run)                       \
  { name, dump, targets, least, where, is_built (targets) ? run : nullptr },
#define SNUG_PASS(name, targets, least, where, run, summary)                   \
  SNUG_ROW (name, "snug_" name, targets, effort::least, where, (run))
#define SNUG_STEP(name, dump, targets, where, run)                             \
  SNUG_ROW (name, dump, targets, {}, where, run)
#define SNUG_SUPPORT(dump, targets, where, run)                                \
  SNUG_ROW (nullptr, dump, targets, {}, where, run)
constexpr row table[] = {
#include "plugin/driver/passes.def"
};
static_assert (std::size (table) <= max_passes);

// The index of the main row of the pass that ENTRY belongs to.
int
number_of (const row &entry)
{
  const row *main = std::find_if (
      std::begin (table), std::end (table), [&] (const row &next)
        { return next.least && strcmp (next.name, entry.name) == 0; });
  gcc_assert (main != std::end (table));
  return main - table;
}

// Has a profile shown that the function does not run?
bool
never_ran ()
{
  return profile_status_for_fn (cfun) == PROFILE_READ
         && cgraph_node::get (cfun->decl)->frequency
                == NODE_FREQUENCY_UNLIKELY_EXECUTED;
}

// Returns whether the function has to be left alone, and says so once.
bool
has_hazard ()
{
  struct already_reported
  {
  };
  const char *hazard = rtl::allocation_hazard ();
  if (hazard && !rtl::held<already_reported>)
    {
      rtl::hold<already_reported> (rtl::until::function_end);
      report_missed (nullptr, "left %s alone: %s", current_function_name (),
                     hazard);
    }
  return hazard;
}

class table_pass : public opt_pass
{
public:
  explicit table_pass (const row &entry);
  bool gate (function *) final;
  unsigned int execute (function *) final;

private:
  bool is_default () const;
  void run () const;

  const row &m_row;
  // -1 for a support row.
  int m_number;
  bool m_follows_ira;
};

table_pass::table_pass (const row &entry)
    : opt_pass ({ entry.where.type, entry.dump, OPTGROUP_OTHER, TV_PLUGIN_RUN,
                  0, 0, 0, 0, 0 },
                g),
      m_row (entry), m_number (entry.name ? number_of (entry) : -1),
      m_follows_ira (strcmp (entry.where.neighbour, "reload") == 0)
{
  // IRA leaves LRA data that the collector cannot see.
  if (m_follows_ira)
    todo_flags_finish = TODO_do_not_ggc_collect;
}

// Does the pass run, unless a trial says otherwise?
bool
table_pass::is_default () const
{
  return table[m_number].least <= std::min (current_effort (), effort::normal)
         || is_asked_for (m_row.name);
}

bool
table_pass::gate (function *)
{
  select_options ();
  const options &chosen = get_options ();
  if (chosen.disable || optimize < (chosen.only.empty () ? 2 : 1)
      || optimize_debug)
    return false;
  return !m_row.name
         || (!is_turned_off (m_row.name) && !never_ran ()
             && (is_default () || current_effort () == effort::max));
}

void
table_pass::run () const
{
  rtl::scoped_value reporting (reporting_pass, m_row.name);
  if (!m_row.run)
    {
      if (m_row.name && strcmp (name + strlen ("snug_"), m_row.name) == 0)
        report_missed (nullptr, "off: it does not support GCC %d",
                       BUILDING_GCC_MAJOR);
      return;
    }
  if (type != RTL_PASS)
    return m_row.run ();
  if (m_row.name && !should_run (m_number, m_row.name, is_default ()))
    return;

  gcc_assert (!m_follows_ira || (reg_renumber && !reload_completed));
  rtl::scoped_value follows_ira (rtl::is_between_ira_and_lra, m_follows_ira);
  // GCC can leave the types of accesses wrong (PR107115), and the known way
  // round that is to turn both schedulers off.
  rtl::scoped_value trusts_types (
      flag_strict_aliasing,
      flag_strict_aliasing
          && (flag_schedule_insns || flag_schedule_insns_after_reload));
  int changes = changes_to_function ();
  bool was_stale = df_lr->solutions_dirty;
  m_row.run ();
  // sched1 deletes dead code only if it finds the dataflow out of date.
  if (was_stale)
    df_mark_solutions_dirty ();
  else if (df_lr->solutions_dirty && !function_is_changed ())
    df_analyze ();
  if (m_row.name)
    note_result (m_number, changes_to_function () > changes);
}

unsigned int
table_pass::execute (function *)
{
  if (g_timer)
    g_timer->push_client_item (name);
  // A hazard that shows late must not cost a changed function its guards.
  if (type != RTL_PASS || (!m_row.name && function_is_changed ())
      || !has_hazard ())
    run ();
  if (g_timer)
    g_timer->pop_client_item ();
  return 0;
}

void
register_row (const row &entry, pass_positioning_ops side)
{
  if (!(entry.targets & SNUG_TARGET) || entry.where.side != side)
    return;
  // A GCC that is too old for a row may lack its neighbour too.
  if (entry.run || entry.where.type != RTL_PASS)
    register_pass (new table_pass (entry), side, entry.where.neighbour, 1);
  else
    register_pass (new table_pass (entry), side, "sched1", 1);
}

} // namespace

const bool has_passes = true;

void
register_passes ()
{
  // Each new pass goes right next to its neighbour.
  for (const row &entry : table)
    register_row (entry, PASS_POS_INSERT_BEFORE);
  for (auto entry = std::rbegin (table); entry != std::rend (table); ++entry)
    register_row (*entry, PASS_POS_INSERT_AFTER);
  rtl::register_release_passes ();
}

} // namespace snug::driver
