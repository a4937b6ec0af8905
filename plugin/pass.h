// What snug's passes share: options, gating, reporting and the change counter.

#ifndef SNUG_PLUGIN_PASS_H
#define SNUG_PLUGIN_PASS_H

#include "plugin/compat.h"

#include "plugin/options.h"

namespace snug
{

const options &get_options ();
void set_options (const options &parsed);

// An RTL pass that belongs to one of the heuristics that only= and skip= name.
class pass : public rtl_opt_pass
{
public:
  // NAME names the dump file.  ON_BY_DEFAULT is asked for each function,
  // because attributes can change the target flags.
  pass (const char *heuristic, const char *name, bool (*on_by_default) ());

  // Hands this pass over to GCC, to run next to its pass NEIGHBOUR.
  void insert (pass_positioning_ops where, const char *neighbour,
               int instance = 1);

  bool gate (function *fn) final;
  unsigned int execute (function *fn) final;

protected:
  // Can the pass work on FN at all?  Unlike the default, only= cannot override
  // this.
  virtual bool applies (function *) { return true; }
  // Does the work, and returns TODO_* flags.
  virtual unsigned int run (function *fn) = 0;

private:
  const char *m_heuristic;
  bool (*m_on_by_default) ();
};

inline bool
always ()
{
  return true;
}
inline bool
never ()
{
  return false;
}

// Call this right before committing a change, and drop the change if it returns
// false.  It counts for max-changes=N.
bool may_commit ();

// Would may_commit () refuse from now on?
bool out_of_changes ();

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

// An independent check rejected a change.  Under "verify" this stops the
// compiler; otherwise it is reported, and the caller drops the change.
void check_failed (const char *why);

// Gives one of GCC's flags or hooks a new value until the end of the scope.
template <typename T>
class scoped_value
{
public:
  scoped_value (T &place, const std::common_type_t<T> &value)
      : m_place (place), m_saved (place)
  {
    place = value;
  }
  ~scoped_value () { m_place = m_saved; }
  scoped_value (const scoped_value &) = delete;
  scoped_value &operator= (const scoped_value &) = delete;

  // The value from before, for chaining to a target's own hook.
  const T &saved () const { return m_saved; }

private:
  T &m_place;
  T m_saved;
};

} // namespace snug

#endif
