#include "plugin/tuples/guard.h"

#include "plugin/pass.h"

namespace snug::tuples
{
namespace
{

struct already_guarded
{
};

// Whichever pass has changed a function, it may have led early_ra into a fault.
// Stock GCC's own faults need tuples.
class guard_pass : public pass
{
public:
  guard_pass () : pass ("tuples", "snug_tuples_guard") {}

private:
  bool gate (function *fn) override
  {
    auto uses_bank = [] (rtx_insn *insn)
      { return !lanes::find_references (insn).empty (); };
    return !rtl::held<already_guarded>
           && aarch64_early_ra != AARCH64_EARLY_RA_NONE
           && (function_is_changed ()
                   ? rtl::has_insn (uses_bank)
                   : is_requested (fn) && lanes::has_tuple_pseudos ());
  }
  unsigned int run (function *) override
  {
    guard_early_ra (lanes::make_forecast ());
    return TODO_df_finish;
  }
};

} // namespace

void
guard_early_ra (const lanes::forecast &latest)
{
  rtl::hold<already_guarded> (rtl::until::after_sched1);
  // An unchanged function that cannot be checked is as safe as with stock GCC.
  // Strided registers are not safe enough.
  if (!latest.early_allocator_fails
      || (latest.is_unchecked && !function_is_changed ()
          && !(TARGET_STREAMING_SME2 && may_commit_unjudged ())))
    return;
  report_change (
      nullptr, "early_ra is switched off: %s",
      latest.is_unchecked
          ? "its result cannot be checked"
          : "it would overwrite a live register (max-changes does not hold this back)");
  rtl::set_flag (aarch64_early_ra, AARCH64_EARLY_RA_NONE,
                 rtl::until::after_sched1);
}

void
register_guard ()
{
  (new guard_pass)->insert (PASS_POS_INSERT_BEFORE, "early_ra");
}

} // namespace snug::tuples
