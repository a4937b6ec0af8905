#include "plugin/scalar/liveness/invariants.h"

#include "plugin/scalar/pressure/register-model.h"
#include "plugin/rtl/changes.h"

namespace snug::liveness
{
namespace
{

// This spares most functions a dataflow run.
constexpr size_t min_insns = 64;

bool
has_large_loop_that_spills ()
{
  std::vector<basic_block> large;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    if (bb_loop_depth (bb) > 0 && insns_of (bb).size () >= min_insns)
      large.push_back (bb);
  if (large.empty ())
    return false;
  df_analyze ();
  register_model registers (target::describe ().banks);
  return std::any_of (
      large.begin (), large.end (), [&] (basic_block block)
        { return registers.summarize (block).exceeds_registers; });
}

} // namespace

void
hold_back_invariants ()
{
  if (flag_ira_loop_pressure || global_options_set.x_flag_ira_loop_pressure
      || !flag_move_loop_invariants || number_of_loops (cfun) <= 1)
    return;
  if (!stressing () && !has_large_loop_that_spills ())
    return trace ("declined: no large loop would gain");
  if (!may_commit ())
    return;
  rtl::set_flag (flag_ira_loop_pressure, 1, rtl::until::after_sched1);
  report_change (nullptr, "they leave the loops of %s only if registers remain",
                 current_function_name ());
}

} // namespace snug::liveness
