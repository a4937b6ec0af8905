// No estimate foresees all that IRA and LRA will do, so effort=max lets them do
// it.  A trial is a fork of the compiler that finishes the function and costs
// the real result.  The first two have the default passes, and none.  Then,
// just before each pass, a trial takes the opposite decision about it, on top
// of what has won so far.  So the best result is always one that the compiler
// can still reach, and it is stock GCC's until another is clearly cheaper.

#include "plugin/compat.h"

#include "plugin/driver/search.h"

#include "plugin/driver/measure.h"
#include "plugin/driver/trial.h"
#include "plugin/rtl/changes.h"
#include "plugin/scalar/pressure/register-model.h"
#include "sched/pipeline.h"

namespace snug::driver
{
namespace
{

// Stress and a named strategy ask for their changes whatever those cost.
bool
holds_trials ()
{
  return current_effort () == effort::max && !stressing ()
         && get_options ().strategy == "best";
}

bool
has_vectors (rtx_insn *insn)
{
  return rtl::has_part (PATTERN (insn), [] (const_rtx x)
                          { return VECTOR_MODE_P (GET_MODE (x)); });
}

// In modelled cycles for each call, or in bytes.
double
shown_cost (const measurement &code)
{
  double cost = sched::trials::cost_of (code);
  return code.is_for_size ? cost : cost / sched::ticks_per_cycle / code.calls;
}

void
trace_figures (const char *name, const measurement &code)
{
  trace ("%s: cost %.2f; %d spills, %d copies, %d bytes, frame %d", name,
         shown_cost (code), int (code.written.spills),
         int (code.written.copies), int (code.code_bytes),
         int (code.frame_bytes));
}

// The search for one function.  A trial inherits it.
class search
{
public:
  bool decide (int number, const char *name, bool is_default);
  void note (int number, bool has_changed);
  void close ();

private:
  std::optional<outcome> start_trial ();
  void start ();
  bool wins (const char *name, const outcome &result);
  void report (const measurement &code) const;

  profile_count m_hottest = cfun->cfg->count_max;
  std::map<int, bool> m_decisions;
  std::map<int, const char *> m_names;
  // The passes that have changed the function, and those that did in the trial
  // of the defaults.
  std::bitset<max_passes> m_changers, m_default_changers;
  std::optional<measurement> m_stock, m_best;
  // In a trial: the pass that it runs beyond the defaults.
  int m_extra = -1;
  bool m_has_started = false, m_takes_defaults = true;
  // Set in a trial, and once no further one can help.
  bool m_is_over = false;
};

std::optional<outcome>
search::start_trial ()
{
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

// Takes note of a trial.  Returns whether to go on as it did.
bool
search::wins (const char *name, const outcome &result)
{
  if (result.kind == outcome::crashed)
    {
      // The compiler then crashes in the same way, and shows why.
      bool repeats = get_options ().verify;
      m_is_over |= repeats;
      inform (DECL_SOURCE_LOCATION (current_function_decl),
              "snug: the trial %qs of %qs crashed the compiler, and is %s",
              name, current_function_name (), repeats ? "repeated" : "dropped");
      return repeats;
    }
  if (result.kind == outcome::rejected)
    trace ("%s: dropped, because GCC gives an error", name);
  if (!result.code)
    return false;
  trace_figures (name, *result.code);
  if (m_stock && !sched::trials::displaces (*result.code, *m_best, *m_stock))
    return false;
  m_best = result.code;
  return true;
}

void
search::start ()
{
  m_is_over = out_of_changes () || seen_error ()
              || !(rtl::has_insn (has_vectors) || has_high_pressure (""));
  if (m_is_over)
    return;
  std::optional<outcome> defaults = start_trial ();
  if (!defaults)
    return;
  m_default_changers = defaults->changers;
  std::optional<outcome> stock = defaults;
  if (!defaults->code || m_default_changers.any ())
    stock = start_trial ();
  if (!stock)
    {
      m_takes_defaults = false;
      return;
    }
  m_stock = m_best = stock->code;
  if (m_stock)
    trace_figures ("stock", *m_stock);
  else
    trace ("stock: GCC cannot compile the function");
  m_takes_defaults = wins ("defaults", *defaults);
  m_is_over |= !m_stock;
}

bool
search::decide (int number, const char *name, bool is_default)
{
  gcc_assert (IN_RANGE (number, 0, max_passes - 1));
  if (!std::exchange (m_has_started, true))
    start ();
  gcc_assert (m_is_over || (m_stock && m_best && !in_trial ()));
  m_names[number] = name;
  auto [known, is_new]
      = m_decisions.try_emplace (number, is_default && m_takes_defaults);
  bool &runs = known->second;
  if (!is_new || m_is_over
      || !(is_default ? m_default_changers[number]
                      : sched::trials::spills_matter (*m_best)))
    return runs;
  std::optional<outcome> result = start_trial ();
  if (!result && !is_default)
    m_extra = number;
  if (!result
      || wins (((runs ? "without " : "") + std::string (name)).c_str (),
               *result))
    runs = !runs;
  return runs;
}

void
search::note (int number, bool has_changed)
{
  // There would be nothing new to cost.
  if (number == m_extra && !has_changed)
    end_trial ({ outcome::finished });
  m_changers[number] = m_changers[number] || has_changed;
}

void
search::report (const measurement &code) const
{
  std::string names;
  for (auto [number, name] : m_names)
    if (m_changers[number])
      names += (names.empty () ? "" : ",") + std::string (name);
  if (names.empty ())
    return report_missed (
        nullptr, "no trial of %s is clearly cheaper than stock GCC's code",
        current_function_name ());
  report_change (nullptr, "trials choose only=%s for %s: %s %.1f -> %.1f",
                 names.c_str (), current_function_name (),
                 code.is_for_size ? "bytes" : "modelled cost of a call",
                 shown_cost (*m_stock), shown_cost (code));
}

void
search::close ()
{
  // The passes after this point are not tried.
  m_is_over = m_takes_defaults = true;
  if (!in_trial () && !(wants_reports () && m_stock && !seen_error ()))
    return;
  measurement code = measure (m_hottest);
  if (in_trial ())
    end_trial (seen_error () ? outcome{ outcome::rejected }
                             : outcome{ outcome::finished, code, m_changers });
  trace_figures ("result", code);
  report (code);
}

} // namespace

bool
should_run (int number, const char *name, bool is_default)
{
  // A search that started this late might find no verdict after it.
  if (!holds_trials () || (reload_completed && !rtl::held<search>))
    return is_default;
  return rtl::hold<search> (rtl::until::function_end)
      .decide (number, name, is_default);
}

void
note_result (int number, bool has_changed)
{
  if (rtl::held<search>)
    rtl::held<search>->note (number, has_changed);
}

void
end_search ()
{
  if (rtl::held<search>)
    rtl::held<search>->close ();
}

} // namespace snug::driver
