#include "plugin/rtl/changes.h"

#include "plugin/scalar/joins/joins.h"
#include "plugin/scalar/joins/steps.h"

namespace snug::joins
{
namespace
{

void
take_step (const char *name, void (*step) ())
{
  const std::vector<std::string> &steps = get_options ().joins_steps;
  // The checker cannot follow a value past setjmp.
  if (!cfun->calls_setjmp && !out_of_changes ()
      && (steps.empty () || std::count (steps.begin (), steps.end (), name)))
    step ();
}

} // namespace

void
run_early ()
{
  take_step ("structs", bypass_frame);
}

void
run ()
{
  take_step ("casts", coalesce_casts);
  take_step ("pairs", split_pairs);
}

void
order_readers ()
{
  take_step ("readers", hoist_readers);
}

void
run_late ()
{
  take_step ("exits", shift_exit_tests);
  order_readers ();
  take_step ("writers", sink_writers);
}

} // namespace snug::joins
