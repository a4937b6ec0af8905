#include "plugin/rtl/alias.h"

#include "plugin/rtl/changes.h"

#include "gimple.h"
#include "ssa.h"

namespace snug::rtl
{
namespace
{

struct mended_sets
{
  mended_sets ()
  {
    if (!cfun->gimple_df || !cfun->gimple_df->decls_to_pointers)
      return;
    const pt_solution &escaped = cfun->gimple_df->escaped;
    unsigned int i;
    tree name;
    FOR_EACH_SSA_NAME (i, name, cfun)
    if (POINTER_TYPE_P (TREE_TYPE (name)) && SSA_NAME_PTR_INFO (name))
      if (pt_solution &targets = SSA_NAME_PTR_INFO (name)->pt; targets.vars)
        targets.vars_contains_escaped
            |= escaped.anything
               || (escaped.vars
                   && bitmap_intersect_p (targets.vars, escaped.vars));
  }
};

} // namespace

gcc_oracle::~gcc_oracle ()
{
  if (m_is_prepared)
    end_alias_analysis ();
}

void
gcc_oracle::prepare ()
{
  mend_points_to_sets ();
  if (!std::exchange (m_is_prepared, true))
    init_alias_analysis ();
}

bool
gcc_oracle::may_overlap (const access &earlier, const access &later)
{
  prepare ();
  return borrowed_oracle::may_overlap (earlier, later);
}

bool
borrowed_oracle::may_overlap (const access &earlier, const access &later)
{
  auto depends = [&] (rtx first, rtx second) -> bool
    {
      if (!later.writes)
        return true_dependence (first, VOIDmode, second);
      return earlier.writes ? output_dependence (first, second)
                            : anti_dependence (first, second);
    };
  // haifa asks about the canonical forms, and either can be the more telling.
  return depends (earlier.mem, later.mem)
         && depends (canon_rtx (earlier.mem), canon_rtx (later.mem));
}

void
mend_points_to_sets ()
{
  // It can change how GCC schedules, which max-changes must be able to stop.
  if (!out_of_changes ())
    hold<mended_sets> (until::function_end);
}

} // namespace snug::rtl
