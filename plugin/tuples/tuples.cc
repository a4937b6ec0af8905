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
// tuples once (reuse.cc) and choose the registers itself (../lanes).  It tries
// combinations of these, and keeps the best if that beats what GCC would do.
//
// It also keeps early_ra away from the functions that it would miscompile.

#include "plugin/lanes/allocate.h"

#include "statistics.h"

#include "plugin/lanes/origins.h"
#include "plugin/pass.h"
#include "plugin/tuples/fusion.h"
#include "plugin/tuples/reuse.h"
#include "plugin/tuples/tuples.h"

namespace snug::tuples
{
namespace
{

// Holds a value from the tuples pass until early_ra has been passed.
std::optional<scoped_value<aarch64_early_ra_scope>> early_ra_override;

void
switch_off_early_ra (const char *why)
{
  report_change (nullptr, "early_ra is switched off: %s", why);
  early_ra_override.emplace (aarch64_early_ra, AARCH64_EARLY_RA_NONE);
}

bool
uses_hooks ()
{
  return get_options ().tuple_fusion == "hooks";
}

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

std::vector<lanes::plan>
make_plans (const lanes::forecast &stock)
{
  const options &chosen = get_options ();
  bool can_sink = chosen.tuple_fusion != "off";
  auto allocate = [&stock]
    { return lanes::allocate (stock, mentions_tuple).value_or (0) > 0; };
  std::vector<lanes::plan> plans;
  auto add = [&] (const char *name, const std::function<bool ()> &prepare)
    {
      plans.push_back ({ name, [=]
                           { return lanes::checked (prepare) && allocate (); },
                         true });
    };
  if (chosen.tuple_registers)
    {
      plans.push_back ({ "choose registers", allocate });
      if (can_sink)
        add ("sink tuples and choose registers", sink_groups);
      add ("reuse tuples and choose registers", reuse_tuples);
      if (can_sink)
        add ("sink tuples and loads and choose registers",
             []
               {
                 sink_groups ();
                 return sink_loads ();
               });
    }
  if (can_sink)
    plans.push_back (
        { "sink tuples", [] { return lanes::checked (sink_groups); }, true });
  plans.push_back (
      { "reuse tuples", [] { return lanes::checked (reuse_tuples); }, true });
  return plans;
}

void
report_fusion (const fusion_search &search, bool all_fused)
{
  int pairs = search.pairs.size ();
  int fused = all_fused ? pairs : search.adjacent;
  trace ("fusion: %d attempts, %d pairs, %d fused", search.attempts, pairs,
         fused);
  statistics_counter_event (cfun, "fusion attempts", search.attempts);
  statistics_counter_event (cfun, "fusable pairs", pairs);
  statistics_counter_event (cfun, "fused pairs", fused);
}

class tuples_pass : public pass
{
public:
  tuples_pass () : pass ("tuples", "snug_tuples", always) {}

private:
  bool applies (function *) override { return lanes::has_tuple_pseudos (); }
  unsigned int run (function *) override;
};

unsigned int
tuples_pass::run (function *)
{
  if (const char *obstacle = lanes::function_obstacle ())
    {
      report_missed (nullptr, "tuples are left alone: %s", obstacle);
      if (TARGET_STREAMING_SME2)
        switch_off_early_ra ("its strided registers cannot be checked");
      return 0;
    }
  fusion_search search = find_pairs ();
  bool has_sunk = false;
  lanes::forecast current = lanes::make_forecast ();
  const lanes::forecast stock = current;
  if (stock.total.moves > 0 || stock.early_allocator_fails || stressing ())
    {
      std::vector<lanes::plan> plans = make_plans (stock);
      const lanes::plan *chosen = lanes::commit_best (plans, current);
      has_sunk = chosen && startswith (chosen->name, "sink");
      if (chosen)
        report_change (nullptr, "%s: %d moves in place of %s%d", chosen->name,
                       current.total.moves,
                       stock.is_estimate ? "at least " : "", stock.total.moves);
      else
        report_missed (nullptr, "tuples are left alone: no plan beats %d moves",
                       stock.total.moves);
    }
  else
    trace ("declined: GCC needs no move");

  // A tuple that needs no move is as close to its user as can be.
  if (get_options ().tuple_fusion != "off")
    report_fusion (search, has_sunk || current.total.moves == 0);
  if (uses_hooks () && may_commit ())
    start_fusion_hooks ();
  if (current.early_allocator_fails)
    switch_off_early_ra ("it would overwrite a live register");
  return TODO_df_finish;
}

// Ends what the tuples pass has started for one of GCC's passes.
class end_pass : public pass
{
public:
  end_pass (const char *name, bool (*is_needed) (), void (*end) ())
      : pass ("tuples", name, always), m_is_needed (is_needed), m_end (end)
  {
  }

private:
  bool applies (function *) override { return m_is_needed (); }
  unsigned int run (function *) override
  {
    m_end ();
    return 0;
  }

  bool (*m_is_needed) ();
  void (*m_end) ();
};

void
end_hooks ()
{
  int pairs = stop_fusion_hooks ();
  trace ("the scheduler's hooks fused %d pairs", pairs);
  statistics_counter_event (cfun, "pairs fused by hooks", pairs);
}

} // namespace

void
register_passes ()
{
  pass *main_pass = new tuples_pass;
  main_pass->insert (PASS_POS_INSERT_BEFORE, "early_ra");
  lanes::set_later_pass (main_pass);
  (new end_pass (
       "snug_tuples_guard", [] { return early_ra_override.has_value (); },
       [] { early_ra_override.reset (); }))
      ->insert (PASS_POS_INSERT_AFTER, "early_ra");
  (new end_pass ("snug_tuples_hooks", uses_hooks, end_hooks))
      ->insert (PASS_POS_INSERT_BEFORE, "ira");
}

} // namespace snug::tuples
