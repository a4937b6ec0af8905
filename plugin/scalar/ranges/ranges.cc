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
#include "sched/ranges/estimate.h"

namespace snug::ranges
{
namespace
{

// A plan must be expected to save one part in so many of the function's
// instructions, to be worth the time of a rewrite.
constexpr int least_share = 500;
// A plan seldom saves most of the overhead, so that must be larger to start
// with.
constexpr int least_overhead_share = 80;
// It counts instructions and not bytes, so it is further off for size.
constexpr int least_share_for_size = 25;
// About a third of the time that GCC itself takes.
constexpr int64_t steps_for_each_insn = 2000;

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

// IRA's register for each member, in the solver's terms.
std::vector<int>
ira_assignment (const bank &general)
{
  std::vector<int> registers;
  for (const member &held : general.members)
    if (int hard = reg_renumber[REGNO (held.reg)]; hard < 0)
      registers.push_back (none);
    else if (int bit = exact_log2 (general.covered (hard, GET_MODE (held.reg)));
             bit >= 0)
      registers.push_back (bit);
    else
      registers.push_back (
          TEST_HARD_REG_BIT (reg_class_contents[GENERAL_REGS], hard)
              ? none
              : solver::other_bank);
  return registers;
}

// A member that lives through BB, in a register that its CALL clobbers, is
// saved and restored there, unless the call returns it.
int64_t
cost_of_caller_saves (const bank &general, basic_block bb, rtx_insn *call)
{
  function_abi callee = insn_callee_abi (call);
  rtx returned = find_reg_note (call, REG_RETURNED, nullptr);
  int saved = 0;
  unsigned int regno;
  bitmap_iterator iterator;
  EXECUTE_IF_AND_IN_BITMAP (DF_LR_IN (bb), DF_LR_OUT (bb),
                            FIRST_PSEUDO_REGISTER, regno, iterator)
    saved += general.value_of (regno) != none && reg_renumber[regno] >= 0
             && callee.clobbers_full_reg_p (reg_renumber[regno])
             && !(returned && XEXP (returned, 0) == regno_reg_rtx[regno]);
  return weight_of (bb->count) * saved
         * (solver::load_cost + solver::store_cost);
}

// In the solver's units.
struct function_costs
{
  explicit function_costs (const bank &general)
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
          caller_saves += cost_of_caller_saves (general, bb, *call);
      }
  }

  // COST as a percentage of the function's own instructions.
  double percent (int64_t cost) const { return 100.0 * cost / work; }

  int64_t caller_saves = 0, work = 1;
};

} // namespace

void
prepare ()
{
  if (get_options ().split_ranges && rtl::guard_address_is_exposed ()
      && has_high_pressure ("ranges"))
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
  function_costs whole (general);
  std::vector<int> registers = ira_assignment (general);
  int share = optimize_function_for_size_p (cfun) ? least_share_for_size
                                                  : least_share;
  int64_t least_gain = stressing () ? INT64_MIN : whole.work / share;
  function_model model (general);
  solver::costs before = solver::cost_of_assignment (model.code, registers);
  before.spills += whole.caller_saves;
  if (!stressing ()
      && before.spills + before.copies
             <= std::max (least_gain, whole.work / least_overhead_share))
    return trace ("declined: IRA's spills, copies and saves add %.1f%%",
                  whole.percent (before.spills + before.copies));

  solver::budget steps (
      std::min<int64_t> (get_options ().ranges_limit,
                         steps_for_each_insn * (model.insns.size () + 100)));
  solver::allocation chosen = solver::allocate (model.code, steps);
  if (chosen.failure)
    return report_missed (nullptr, "live ranges stay whole: %s",
                          chosen.failure);
  int moves = 0, remats = 0;
  for (const solver::patch &added : chosen.patches)
    for (const solver::move &step : added.moves)
      (step.remats == none ? moves : remats)++;
  trace ("the plan has %d moves and %d remats", moves, remats);
  // Later passes remove about half of the copies that IRA leaves.
  int64_t old_cost = before.spills + before.copies,
          new_cost = chosen.cost.spills
                     + std::max (chosen.cost.copies,
                                 (chosen.cost.copies + before.copies) / 2);
  if (old_cost - new_cost <= least_gain)
    return report_missed (
        nullptr,
        "keeps IRA's allocation of %s: its estimated overhead is %.1f%%, and the plan's %.1f%%",
        current_function_name (), whole.percent (old_cost),
        whole.percent (new_cost));
  if (rewrite (general, model, chosen))
    report_change (
        nullptr,
        "splits the live ranges of %s: estimated overhead of spills and copies %.1f%% -> %.1f%%",
        current_function_name (), whole.percent (old_cost),
        whole.percent (new_cost));
}

} // namespace snug::ranges
