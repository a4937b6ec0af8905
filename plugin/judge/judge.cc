// No model foresees all that IRA and LRA will do, so the judge lets them do it.
// For each alternative it forks the compiler, lets the copy allocate the
// function, and costs the real result.  The compiler then goes on as the
// cheapest did:
//
//   loop2 ---- arms, tuples ---- sched1, liveness ---- IRA ---- sched2
//     |          |                 |                    |         |
//     |          snug or stock     no-sched1, ...       priority  measure
//     keep-invariants, ...
//
// Whether snug's own passes may act is decided when the first of them wants to
// commit a change, or before any earlier trial.  Each setting of GCC is tried
// just before it matters, on top of what has won so far.  So the best result is
// always one that the compiler can still reach, and it is stock GCC's until
// another is clearly cheaper.

#include "plugin/judge/judge.h"

#include "plugin/judge/alternatives.h"
#include "plugin/judge/measure.h"
#include "plugin/judge/trial.h"
#include "plugin/pressure/register-model.h"
#include "plugin/rtl/effects.h"
#include "plugin/target/byte-compares.h"
#include "sched/judge/timing.h"

namespace snug::judge
{
namespace
{

// A function is worth a trial if one executed instruction in so many is likely
// to be a spill.  A register that a block lacks costs one, and more if the
// block is long.
constexpr int promising_shortage = 50, insns_per_reload = 64;
// Beyond this, allocation is most of the compile time, and each trial doubles
// it.
constexpr int max_insns_at_normal = 20000;

machine (*describe_machine) ();

bool
is_forced (const char *name)
{
  const std::vector<std::string> &names = get_options ().alternative;
  return std::count (names.begin (), names.end (), name);
}

// Stress gets every row that edits instructions.
bool
is_forced (const alternative &row)
{
  return is_forced (row.name)
         || (stressing () && get_options ().alternative.empty ()
             && (row.least == effort::fast || row.when == stage::lra));
}

// Stress and a named strategy ask for their changes whatever those cost.
bool
is_free_to_choose ()
{
  const options &chosen = get_options ();
  return chosen.alternative.empty () && !stressing ()
         && chosen.strategy == "best" && !out_of_changes () && !seen_error ();
}

bool
holds_trials ()
{
  return is_free_to_choose () && current_effort () != effort::fast;
}

// Might another allocation save enough to pay for its trial?
bool
is_short_of_registers ()
{
  df_analyze ();
  register_model registers (describe_machine ().banks);
  int64_t executed = 0, lacking = 0;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    {
      block_summary summary = registers.summarize (bb);
      if (summary.is_swamped)
        {
          trace ("declined: the function is past the size limit");
          return false;
        }
      executed += int64_t{ frequency_of (bb) } * summary.insns;
      lacking += int64_t{ frequency_of (bb) } * summary.shortage
                 * (1 + summary.insns / insns_per_reload);
      for (const rtx_insn *insn : rtl::insns_of (bb))
        lacking
            += target::compares_in_memory (insn) ? 2 * frequency_of (bb) : 0;
    }
  trace ("%" PRId64 " registers are lacking for %" PRId64
         " weighted instructions",
         lacking, executed);
  return lacking * promising_shortage > executed;
}

// Modelled cycles for each call.
double
cycles_of (const measurement &code)
{
  return double (code.ticks) / sched::judge::ticks_per_cycle / code.calls;
}

void
trace_figures (const char *name, const measurement &code)
{
  auto for_each_call
      = [&] (int64_t total) { return double (total) / code.calls; };
  trace (
      "%s: cost %" PRId64
      "; %d spills, %d copies, %d bytes, frame %d; a call takes %.2f modelled cycles, %.2f instructions, %.2f spills, %.2f copies",
      name, sched::judge::cost_of (code), int (code.written.spills),
      int (code.written.copies), int (code.code_bytes), int (code.frame_bytes),
      cycles_of (code), for_each_call (code.executed.instructions),
      for_each_call (code.executed.spills),
      for_each_call (code.executed.copies));
}

// The end of the hottest block that has a source line.
const rtx_insn *
hottest_place ()
{
  const rtx_insn *best = nullptr;
  for (const rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn) && INSN_HAS_LOCATION (insn)
        && (!best || BLOCK_FOR_INSN (insn) == BLOCK_FOR_INSN (best)
            || BLOCK_FOR_INSN (insn)->count > BLOCK_FOR_INSN (best)->count))
      best = insn;
  return best;
}

// Has a profile shown that the function does not run?
bool
never_ran ()
{
  return profile_status_for_fn (cfun) == PROFILE_READ
         && cgraph_node::get (cfun->decl)->frequency
                == NODE_FREQUENCY_UNLIKELY_EXECUTED;
}

bool
is_too_large ()
{
  int count = 0;
  for (const rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    count += NONDEBUG_INSN_P (insn);
  return count > max_insns_at_normal && current_effort () != effort::max;
}

// All that the judge does for one function.  A trial inherits it.
class hearing
{
public:
  bool answer_pass ();
  void sit (stage now);
  void close ();

private:
  std::optional<outcome> start_trial ();
  void end_idle_trial () const;
  bool wins (const char *name, const outcome &result);
  bool try_stock ();
  void try_snug ();
  bool stock_spills ();
  bool is_worth_trying (const alternative &row);
  void take (const alternative &row);
  void consider (const alternative &row);
  bool goes_along (const alternative &row) const;
  bool wins_trial (const char *name);
  void try_lra_with_others ();
  void consider_after_ira (const alternative &row);
  void report (const measurement &code) const;

  profile_count m_hottest = cfun->cfg->count_max;
  std::optional<bool> m_allows_snug;
  bool m_has_tried_stock = false;
  // From then on, no pass that removes copies follows one of liveness's.
  bool m_is_past_loops = false;
  std::optional<measurement> m_stock, m_best;
  // The names of the rows that have won, each after a comma.
  std::string m_taken;
  // The rows for effort=fast that had no other change to go along with.
  std::vector<const alternative *> m_passed_over;
  // Whether to take the row of stage::lra, if a trial has already shown that.
  std::optional<bool> m_takes_lra;
  int m_trials = 0;
  // Set in a trial, and once no further one can help.
  bool m_is_over = false;
};

hearing &
current_hearing ()
{
  return rtl::hold<hearing> (rtl::until::function_end);
}

std::optional<outcome>
hearing::start_trial ()
{
  m_trials++;
  std::optional<outcome> result = fork_trial ();
  if (!result)
    {
      m_is_over = true;
      // Bisecting needs the same verdicts under every limit.
      options unlimited = get_options ();
      unlimited.max_changes = -1;
      set_options (unlimited);
    }
  return result;
}

// If the passes were allowed to act and have not, there is nothing to cost.
void
hearing::end_idle_trial () const
{
  if (in_trial () && m_allows_snug == true && !function_is_changed ())
    end_trial ({ outcome::finished, false });
}

// Takes note of a trial.  Returns whether to go on as it did.
bool
hearing::wins (const char *name, const outcome &result)
{
  if (result.kind == outcome::crashed)
    {
      // The compiler then crashes in the same way, and shows why.
      bool repeats = get_options ().verify;
      m_is_over |= repeats;
      inform (
          DECL_SOURCE_LOCATION (current_function_decl),
          "snug: alternative %qs crashed the compiler in a trial of %qs, and is %s",
          name, current_function_name (), repeats ? "repeated" : "dropped");
      return repeats;
    }
  if (!result.code)
    {
      trace ("%s: dropped, because GCC gives an error", name);
      return false;
    }
  trace_figures (name, *result.code);
  if (m_stock && !sched::judge::displaces (*result.code, *m_best, *m_stock))
    return false;
  m_best = result.code;
  return true;
}

// Returns false in the trial, and if none may be held.
bool
hearing::try_stock ()
{
  if (std::exchange (m_has_tried_stock, true))
    return true;
  if (is_too_large ())
    {
      report_missed (nullptr, "%s is too large for a trial, below effort=max",
                     current_function_name ());
      m_allows_snug = false;
      m_is_over = true;
      return false;
    }
  std::optional<outcome> stock = start_trial ();
  if (!stock)
    {
      m_allows_snug = false;
      return false;
    }
  m_stock = m_best = stock->code;
  m_is_over = !m_stock;
  if (m_stock)
    trace_figures ("stock", *m_stock);
  else
    trace ("stock: GCC cannot compile the function");
  return true;
}

void
hearing::try_snug ()
{
  m_allows_snug = true;
  if (std::optional<outcome> ours = start_trial ())
    m_allows_snug = ours->is_changed && wins ("snug", *ours);
}

// Could fewer spills beat stock GCC's code?  The estimate saves most functions
// the trial.
bool
hearing::stock_spills ()
{
  return (m_has_tried_stock || is_short_of_registers ()) && try_stock ()
         && (!m_stock || sched::judge::spills_matter (*m_stock));
}

bool
hearing::answer_pass ()
{
  if (m_allows_snug)
    return *m_allows_snug;
  if (!get_options ().alternative.empty ())
    m_allows_snug = is_forced ("snug");
  else if (!holds_trials ())
    m_allows_snug = true;
  else if (!never_ran ()
           && (m_is_past_loops && is_running ("liveness") ? stock_spills ()
                                                          : try_stock ()))
    try_snug ();
  else
    m_allows_snug = false;
  return *m_allows_snug;
}

// The first call for a function may run the first trials.
bool
hearing::is_worth_trying (const alternative &row)
{
  if (m_is_over || row.least > current_effort () || !holds_trials ()
      || never_ran ())
    return false;
  if (!m_allows_snug && stock_spills ())
    try_snug ();
  if (m_is_over || !m_best)
    return false;
  return current_effort () == effort::max
             ? sched::judge::spills_matter (*m_best)
             : row.least == effort::normal
                   && sched::judge::spills_heavily (*m_best);
}

void
hearing::take (const alternative &row)
{
  if (!may_commit_unjudged ())
    return;
  row.apply ();
  m_taken += "," + std::string (row.name);
  if (m_trials == 0)
    report_change (nullptr, "%s takes %s without a trial",
                   current_function_name (), row.name);
}

bool
hearing::goes_along (const alternative &row) const
{
  return row.least == effort::fast && is_free_to_choose ()
         && (m_allows_snug == true || !m_taken.empty ());
}

// Returns true in the trial too.
bool
hearing::wins_trial (const char *name)
{
  std::optional<outcome> result = start_trial ();
  return !result || wins (name, *result);
}

void
hearing::consider (const alternative &row)
{
  if (row.survey () == promise::none)
    return;
  if (is_forced (row))
    return take (row);
  bool is_promising = is_worth_trying (row);
  if (goes_along (row) || (is_promising && wins_trial (row.name)))
    take (row);
  else if (row.least == effort::fast)
    m_passed_over.push_back (&row);
}

// Splitting ranges gains from the rows that go along with any change.  They
// come before IRA, so it can have them only if its trial starts here.
void
hearing::try_lra_with_others ()
{
  if (m_passed_over.empty () || m_is_over || !m_best || !holds_trials ()
      || !sched::judge::spills_matter (*m_best))
    return;
  m_takes_lra = wins_trial ("split-ranges");
  if (*m_takes_lra)
    for (const alternative *row : m_passed_over)
      take (*row);
}

// By now the spills are known, so this needs no estimate of pressure.  A survey
// is dear, and comes last.
void
hearing::consider_after_ira (const alternative &row)
{
  bool is_settled = row.when == stage::lra && m_takes_lra;
  if (is_forced (row) || goes_along (row) || (is_settled && *m_takes_lra))
    {
      if (row.survey () != promise::none)
        take (row);
    }
  else if (!is_settled && !m_is_over && holds_trials () && !never_ran ()
           && (!m_best || sched::judge::spills_matter (*m_best))
           && row.survey () == promise::much && try_stock () && !m_is_over
           && sched::judge::spills_matter (*m_best) && wins_trial (row.name))
    take (row);
}

void
hearing::sit (stage now)
{
  m_is_past_loops = now != stage::loops;
  for (const alternative &row : alternatives ())
    if (row.when == now)
      now > stage::ira ? consider_after_ira (row) : consider (row);
  if (now == stage::ira)
    {
      end_idle_trial ();
      try_lra_with_others ();
    }
}

void
hearing::report (const measurement &code) const
{
  std::string names = a_pass_has_acted () ? "snug" + m_taken
                      : m_taken.empty ()  ? ""
                                          : m_taken.substr (1);
  // A guard, or merge, may still have made the code differ from stock GCC's.
  if (names.empty ())
    return report_missed (
        hottest_place (),
        "%s takes no alternative, and has %d spills: nothing in %d trial%s is clearly cheaper",
        current_function_name (), int (code.written.spills), m_trials,
        m_trials == 1 ? "" : "s");
  if (!m_stock)
    return report_change (hottest_place (),
                          "%s takes %s: stock GCC cannot compile it",
                          current_function_name (), names.c_str ());
  report_change (
      hottest_place (),
      "%s takes %s: spills %d -> %d, copies %d -> %d, modelled cycles for a call %.0f -> %.0f",
      current_function_name (), names.c_str (), int (m_stock->written.spills),
      int (code.written.spills), int (m_stock->written.copies),
      int (code.written.copies), cycles_of (*m_stock), cycles_of (code));
}

void
hearing::close ()
{
  if (!in_trial () && !dump_enabled_p ())
    return;
  end_idle_trial ();
  measurement code = measure (describe_machine (), m_hottest);
  if (in_trial ())
    end_trial (seen_error () ? outcome{ outcome::rejected }
                             : outcome{ outcome::finished,
                                        function_is_changed (), code });
  trace_figures ("result", code);
  if (m_trials > 0 && !seen_error ())
    report (code);
}

// GCC's other settings serve the same end as the liveness pass.
class sitting_pass : public pass
{
public:
  sitting_pass (const char *name, stage when)
      : pass ("liveness", name), m_when (when)
  {
    // IRA leaves LRA data that the collector cannot see.
    if (when == stage::lra)
      todo_flags_finish = TODO_do_not_ggc_collect;
  }

private:
  bool gate (function *fn) override
  {
    return is_requested (fn) && !rtl::allocation_hazard ()
           && (m_when != stage::loops || number_of_loops (fn) > 1);
  }
  unsigned int run (function *) override
  {
    current_hearing ().sit (m_when);
    return 0;
  }

  stage m_when;
};

class verdict_pass : public pass
{
public:
  verdict_pass () : pass ("liveness", "snug_verdict") {}

private:
  bool gate (function *) override { return rtl::held<hearing>; }
  unsigned int run (function *) override
  {
    current_hearing ().close ();
    return 0;
  }
};

} // namespace

void
register_passes (machine (*describe) ())
{
  describe_machine = describe;
  set_judge ([] { return current_hearing ().answer_pass (); });
  (new sitting_pass ("snug_judge_loops", stage::loops))
      ->insert (PASS_POS_INSERT_BEFORE, "loop2");
  (new sitting_pass ("snug_judge_order", stage::sched1))
      ->insert (PASS_POS_INSERT_BEFORE, "lr_shrinkage");
  (new sitting_pass ("snug_judge_ira", stage::ira))
      ->insert (PASS_POS_INSERT_BEFORE, "ira");
  (new sitting_pass ("snug_judge_lra", stage::lra))
      ->insert (PASS_POS_INSERT_BEFORE, "reload");
  (new sitting_pass ("snug_judge_reloads", stage::postreload))
      ->insert (PASS_POS_INSERT_AFTER, "postreload");
  (new verdict_pass)->insert (PASS_POS_INSERT_AFTER, "sched2");
}

} // namespace snug::judge
