// IRA gives a pseudo one register or none for a whole loop, whatever the paths
// through that loop need.  This cuts live ranges wherever that pays:
//
//   loop:                          loop:
//     r1 = slot                      use r7
//     use r1                         if (rare)
//     if (rare)             =>         call
//       call                           r7 = slot
//
// It hands LRA the pieces with their registers already chosen, so nothing spills
// them a second time.  LRA verifies that choice, as it does IRA's.

#include "plugin/ranges/ranges.h"

#include "plugin/pass.h"
#include "plugin/ranges/rewrite.h"
#include "plugin/rtl/effects.h"

namespace snug::ranges
{
namespace
{

struct proposal
{
  bank general;
  std::optional<function_model> model;
  solver::plan chosen;
};

const char *
obstacle ()
{
  if (!ira_use_lra_p || !ira_conflicts_p)
    return "GCC has chosen its simple allocator";
  if (cfun->has_nonlocal_label || rtl::has_insn (rtl::replaces_frame))
    return "it takes part in a non-local goto";
  if (pic_offset_table_rtx && rtl::is_pseudo (pic_offset_table_rtx))
    return "LRA may add uses of its GOT pointer";
  return nullptr;
}

// What IRA's spills cost, if each reference needs its own load or store.
int64_t
present_cost (const bank &general)
{
  int64_t total = 0;
  for (const member &held : general.members)
    if (int hard = reg_renumber[REGNO (held.reg)];
        hard < 0 || !TEST_HARD_REG_BIT (reg_class_contents[GENERAL_REGS], hard))
      for (df_ref chain : { DF_REG_DEF_CHAIN (REGNO (held.reg)),
                            DF_REG_USE_CHAIN (REGNO (held.reg)) })
        for (df_ref ref = chain; ref; ref = DF_REF_NEXT_REG (ref))
          if (NONDEBUG_INSN_P (DF_REF_INSN (ref)))
            total += weight_of (DF_REF_BB (ref)->count) * held.load_cost;
  return total;
}

} // namespace

bool
has_plan ()
{
  if (const char *why = obstacle ())
    {
      trace ("declined to split live ranges: %s", why);
      return false;
    }
  proposal &next = rtl::hold<proposal> (rtl::until::function_end);
  int64_t before = present_cost (next.general);
  if (before == 0)
    return false;
  next.model.emplace (next.general);
  solver::budget steps (get_options ().ranges_limit);
  next.chosen = solver::allocate (next.model->code, steps);
  if (next.chosen.failure)
    {
      report_missed (nullptr, "live ranges stay whole: %s", next.chosen.failure);
      return false;
    }
  trace ("RANGES %s insns %zu before %" PRId64 " ideal %" PRId64 " cost %" PRId64 " steps %" PRId64,
         current_function_name (), next.model->insns.size (), before, next.chosen.ideal_cost, next.chosen.cost,
         get_options ().ranges_limit - steps.left ());
  return true;
}

void
follow_plan ()
{
  const proposal &next = *rtl::held<proposal>;
  rewrite (next.general, *next.model, next.chosen);
}

} // namespace snug::ranges
