// What snug's passes share: gating, reporting and the change counter.

#ifndef SNUG_PLUGIN_PASS_H
#define SNUG_PLUGIN_PASS_H

#include "plugin/compat.h"

#include "plugin/rtl/function-state.h"
#include "plugin/settings.h"

namespace snug
{

// An RTL pass that belongs to one of the heuristics that only= and skip= name.
class pass : public rtl_opt_pass
{
public:
  // NAME names the dump file.
  pass (const char *heuristic, const char *name);

  // Hands this pass over to GCC, to run next to its pass NEIGHBOUR.
  void insert (pass_positioning_ops where, const char *neighbour,
               int instance = 1);

  bool gate (function *fn) override;
  unsigned int execute (function *fn) final;

protected:
  // Do the options ask for this pass on the current function?
  bool is_requested (function *fn) const;
  // Can the pass work on FN at all?
  virtual bool applies (function *) { return true; }
  // Does the work, and returns TODO_* flags.
  virtual unsigned int run (function *fn) = 0;

private:
  const char *m_heuristic;
};

// A transaction calls this before it commits, and so must a pass before it
// changes how GCC treats the function.  Before allocation it asks the judge, so
// it may return in a trial too.  It counts for max-changes=N.  The change is to
// be dropped if it returns false.
bool may_commit ();

// Its first half, for a step that disturbs GCC even if it then commits nothing.
bool judge_permits ();

// Its second half, for a guard against wrong code and the like.
bool may_commit_unjudged ();

// ALLOWS says whether the passes may change the current function.
void set_judge (bool (*allows) ());

// Would may_commit () refuse from now on, in every function or in this one?
bool out_of_changes ();
bool is_overruled ();

// Is the current pass one of those that only= and skip= call HEURISTIC?
bool is_running (std::string_view heuristic);

enum class effort
{
  fast,
  normal,
  max
};

// The option, but a profile raises it from normal for a hot function.
effort current_effort ();

// Has may_commit () allowed a change to the current function?
bool function_is_changed ();

// Is one of those changes a pass's own, and neither a guard nor an alternative?
bool a_pass_has_acted ();

// Is stress=SEED on?  If so, a pass skips its cost check, never its legality
// check.
inline bool
stressing ()
{
  return get_options ().stress != 0;
}

// Reports to -fopt-info, -fopt-info-missed and the dump file, at the place of
// INSN, or of the function if INSN is null.
void report_change (const rtx_insn *insn, const char *format,
                    ...) ATTRIBUTE_PRINTF_2;
void report_missed (const rtx_insn *insn, const char *format,
                    ...) ATTRIBUTE_PRINTF_2;

// Writes a line to the dump file, if there is one.
void trace (const char *format, ...) ATTRIBUTE_PRINTF_1;

} // namespace snug

#endif
