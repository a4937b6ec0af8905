// Whichever pass has changed a function, it may have led early_ra into a fault.
// Stock GCC's own faults need tuples.

#include "plugin/vector/lanes/estimate.h"

#include "plugin/rtl/changes.h"
#include "plugin/vector/tuples/tuples.h"

namespace snug::tuples
{
namespace
{

// Could early_ra go wrong in this function, where snug answers for it?
bool
is_at_risk ()
{
  auto uses_bank
      = [] (rtx_insn *insn) { return !lanes::find_references (insn).empty (); };
  if (aarch64_early_ra == AARCH64_EARLY_RA_NONE)
    return false;
  if (function_is_changed ())
    return rtl::has_insn (uses_bank);
  return !is_turned_off ("tuples") && lanes::has_tuple_pseudos ();
}

} // namespace

void
guard_early_ra ()
{
  if (!is_at_risk ())
    return;
  lanes::estimate latest = lanes::estimate_moves ();
  df_finish_pass (false);
  // An unchanged function that cannot be checked is as safe as with stock GCC.
  // Strided registers are not safe enough.
  if (!latest.early_allocator_fails
      || (latest.is_unchecked && !function_is_changed ()
          && !(TARGET_STREAMING_SME2 && may_commit ())))
    return;
  report_change (
      nullptr, "early_ra is switched off: %s",
      latest.is_unchecked
          ? "its result cannot be checked"
          : "it would overwrite a live register (max-changes does not hold this back)");
  rtl::set_flag (aarch64_early_ra, AARCH64_EARLY_RA_NONE,
                 rtl::until::after_sched1);
}

} // namespace snug::tuples
