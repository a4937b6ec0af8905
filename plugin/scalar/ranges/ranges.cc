// IRA gives a pseudo one register or none for a whole loop, whatever the paths
// through that loop need.  This cuts live ranges wherever that pays:
//
//   loop:                          loop:
//     r1 = slot                      use r7
//     use r1                         if (rare)
//     if (rare)             =>         call
//       call                           r7 = slot
//
// It hands LRA the pieces with their registers already chosen, so nothing
// spills them a second time.  LRA verifies that choice, as it does IRA's.

#include "plugin/scalar/ranges/ranges.h"

#include "plugin/rtl/changes.h"
#include "plugin/scalar/ranges/rewrite.h"
#include "plugin/rtl/effects.h"
#include "plugin/rtl/stack-guard.h"
#include "plugin/scalar/pressure/register-model.h"

namespace snug::ranges
{
namespace
{

// A plan is worth a trial if it promises to save one part in so many.
constexpr int least_share = 80;

const char *
obstacle ()
{
  if (!ira_use_lra_p || !ira_conflicts_p)
    return "GCC has chosen its simple allocator";
  if (cfun->calls_setjmp)
    return "no edge shows where setjmp returns from";
  if (cfun->has_nonlocal_label || crtl->has_nonlocal_goto
      || rtl::has_insn (rtl::replaces_frame))
    return "it takes part in a non-local goto";
  if (pic_offset_table_rtx && rtl::is_pseudo (pic_offset_table_rtx))
    return "LRA may add uses of its GOT pointer";
  if (rtl::guard_address_is_exposed ())
    return "LRA could spill the address of the stack protector's guard";
  return nullptr;
}

// A member that IRA has left out of the general registers pays for each
// reference.
int64_t
cost_of_spills (const bank &general)
{
  int64_t total = 0;
  for (const member &held : general.members)
    if (int hard = reg_renumber[REGNO (held.reg)];
        hard < 0 || general.covered (hard, GET_MODE (held.reg)) == 0)
      for (df_ref chain : { DF_REG_DEF_CHAIN (REGNO (held.reg)),
                            DF_REG_USE_CHAIN (REGNO (held.reg)) })
        for (df_ref ref = chain; ref; ref = DF_REF_NEXT_REG (ref))
          if (NONDEBUG_INSN_P (DF_REF_INSN (ref)))
            total += weight_of (DF_REF_BB (ref)->count) * held.load_cost;
  return total;
}

// One that lives through a block with a call, in a register that the call
// clobbers, is saved and restored there.
int64_t
cost_of_saves (const bank &general, basic_block bb, const rtx_insn *call)
{
  function_abi callee = insn_callee_abi (call);
  int saved = 0;
  unsigned int regno;
  bitmap_iterator iterator;
  EXECUTE_IF_AND_IN_BITMAP (DF_LR_IN (bb), DF_LR_OUT (bb),
                            FIRST_PSEUDO_REGISTER, regno, iterator)
    saved += general.value_of (regno) != none && reg_renumber[regno] >= 0
             && callee.clobbers_full_reg_p (reg_renumber[regno]);
  return weight_of (bb->count) * saved
         * (solver::load_cost + solver::store_cost);
}

// In the solver's units.
struct estimate
{
  explicit estimate (const bank &general) : spills (cost_of_spills (general))
  {
    basic_block bb;
    FOR_EACH_BB_FN (bb, cfun)
      {
        rtl::insn_list insns = rtl::insns_of (bb);
        work += weight_of (bb->count) * int64_t (insns.size ())
                * solver::copy_cost;
        if (auto call = std::find_if (insns.begin (), insns.end (),
                                      [] (const rtx_insn *insn)
                                        { return CALL_P (insn); });
            call != insns.end ())
          spills += cost_of_saves (general, bb, *call);
      }
  }

  int64_t spills, work = 0;
};

} // namespace

void
protect_guard_address ()
{
  if (rtl::guard_address_is_exposed ()
      && (function_is_changed ()
          || (!is_turned_off ("ranges") && has_high_pressure ("ranges"))))
    rtl::rematerialize_guard_address ();
}

void
run ()
{
  if (!get_options ().split_ranges || out_of_changes ())
    return;
  if (const char *why = obstacle ())
    return trace ("declined: %s", why);
  bank general;
  estimate now (general);
  int64_t least_gain = now.work / least_share;
  if (!stressing () && now.spills <= least_gain)
    return trace ("declined: IRA's spills cost %" PRId64 " of %" PRId64,
                  now.spills, now.work);
  function_model model (general);
  solver::budget steps (get_options ().ranges_limit);
  solver::plan chosen = solver::allocate (model.code, steps);
  if (chosen.failure)
    return report_missed (nullptr, "live ranges stay whole: %s",
                          chosen.failure);
  if (!stressing () && now.spills - chosen.cost <= least_gain)
    return;
  if (rewrite (general, model, chosen))
    report_change (nullptr, "live ranges are split");
}

} // namespace snug::ranges
