// The tuples pass removes the moves that gather vectors into the register
// tuples of Advanced SIMD, SVE and SME2.  It runs just before early_ra.
//
//   ld1h  {z28.h - z29.h}, ...            ld1h  {z22.h, z30.h}, ...
//   ld1h  {z30.h - z31.h}, ...     =>     ld1h  {z23.h, z31.h}, ...
//   mov   z26.d, z28.d                    fvdot za.s[...], {z22.h - z23.h}, ...
//   mov   z27.d, z30.d                    fvdot za.s[...], {z30.h - z31.h}, ...
//   fvdot za.s[...], {z26.h - z27.h}, ...
//   mov   z26.d, z29.d
//   ...
//
// It can move the forming of a tuple to its user (fusion.cc), build identical
// tuples once (reuse.cc), and hoist constant members and choose the registers
// itself (../lanes).  It tries combinations of these, and keeps the best if
// that beats what GCC would do.

#include "plugin/vector/lanes/allocate.h"

#include "statistics.h"

#include "plugin/vector/lanes/calls.h"
#include "plugin/vector/lanes/constants.h"
#include "plugin/rtl/changes.h"
#include "plugin/vector/tuples/formation.h"
#include "plugin/vector/tuples/fusion.h"
#include "plugin/vector/tuples/reuse.h"
#include "plugin/vector/tuples/tuples.h"

namespace snug::tuples
{
namespace
{

// Is fusion through the scheduler's hooks asked for?
bool
uses_hooks ()
{
  return get_options ().tuple_fusion == "hooks";
}

// Does BB mention a tuple pseudo?
bool
mentions_tuple (basic_block bb)
{
  rtx_insn *insn;
  FOR_BB_INSNS (bb, insn)
    if (NONDEBUG_INSN_P (insn))
      for (const lanes::reference &ref : lanes::find_references (insn))
        if (!ref.is_hard ()
            && lanes::is_tuple_mode (PSEUDO_REGNO_MODE (ref.regno)))
          return true;
  return false;
}

// The first of the hottest insns that form a tuple, or null.
const rtx_insn *
first_tuple_copy ()
{
  const rtx_insn *best = nullptr;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (formed_tuple (insn) && INSN_HAS_LOCATION (insn)
        && (!best
            || BLOCK_FOR_INSN (insn)->count > BLOCK_FOR_INSN (best)->count))
      best = insn;
  return best;
}

// The plans that choose registers, as far as the options allow.
std::vector<lanes::plan>
allocating_plans (const lanes::estimate &stock, lanes::refusals &refused)
{
  const options &chosen = get_options ();
  bool can_sink = chosen.tuple_fusion != "off";
  auto allocate = [&stock, &refused] (rtl::transaction &change)
    { return lanes::allocate (change, stock, mentions_tuple, refused); };
  std::vector<lanes::plan> plans;
  auto sink_and_allocate = [=] (rtl::transaction &change)
    {
      bool moved = sink_groups (change);
      moved |= sink_loads (change);
      return moved && allocate (change);
    };
  if (chosen.tuple_registers)
    {
      plans = lanes::constant_plans (allocate);
      plans.push_back ({ "choose registers", allocate });
      plans.push_back (
          { "reuse tuples and choose registers", [=] (rtl::transaction &change)
              { return reuse_tuples (change) && allocate (change); }, true });
      if (can_sink)
        plans.push_back (
            { "sink tuples and choose registers", sink_and_allocate, true });
    }
  return plans;
}

// Among equals the first wins.
std::vector<lanes::plan>
with_plain_sinking (std::vector<lanes::plan> plans)
{
  if (get_options ().tuple_fusion != "off")
    plans.push_back ({ "sink tuples", sink_groups, true });
  return plans;
}

// The same PLANS, after spills around calls.  They must take all regions, as
// IRA would keep those spills beside its own.
std::vector<lanes::plan>
with_spills (std::vector<lanes::plan> plans, const lanes::refusals &refused)
{
  for (lanes::plan &next : plans)
    next.apply = [&refused, apply = next.apply] (rtl::transaction &change)
      {
        return lanes::spill_around_calls (change) && apply (change)
               && refused.is_empty ();
      };
  return plans;
}

// Counts the pairs of SEARCH that are fused now, for the dump and the
// statistics.
void
report_fusion (const fusion_search &search)
{
  int pairs = search.pairs.size ();
  int fused = std::count_if (
      search.pairs.begin (), search.pairs.end (), [] (const fused_pair &pair)
        { return !pair.user->deleted () && is_fused (pair.user); });
  trace ("fusion: %d attempts, %d pairs, %d fused", search.attempts, pairs,
         fused);
  statistics_counter_event (cfun, "fusion attempts", search.attempts);
  statistics_counter_event (cfun, "fusable pairs", pairs);
  statistics_counter_event (cfun, "fused pairs", fused);
}

} // namespace

void
run ()
{
  if (!lanes::has_tuple_pseudos ())
    return;
  if (const char *obstacle = lanes::function_obstacle ())
    return report_missed (nullptr, "tuples are left alone: %s", obstacle);
  fusion_search search = find_pairs ();
  const lanes::estimate stock = lanes::estimate_moves ();
  if (stock.total.moves > 0 || stock.early_allocator_fails || stressing ()
      || lanes::repeats_constants ())
    {
      lanes::refusals refused;
      std::vector<lanes::plan> plans = allocating_plans (stock, refused);
      if (lanes::commit_best (with_plain_sinking (plans), stock, nullptr)
          || (refused.has (lanes::live_across_call)
              && lanes::commit_best (with_spills (plans, refused), stock,
                                     nullptr)))
        refused.report ("some tuples");
      else
        lanes::report_no_plan ("tuples", first_tuple_copy (), refused, stock);
    }
  else
    trace ("declined: GCC needs no move");

  if (get_options ().tuple_fusion != "off")
    report_fusion (search);
  if (uses_hooks () && may_commit ())
    start_fusion_hooks ();
  df_finish_pass (false);
}

void
report_hooks ()
{
  if (!uses_hooks ())
    return;
  int pairs = pairs_fused_by_hooks ();
  trace ("the scheduler's hooks fused %d pairs", pairs);
  statistics_counter_event (cfun, "pairs fused by hooks", pairs);
}

} // namespace snug::tuples
