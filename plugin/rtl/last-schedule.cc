// sched2 drops a binding whose register is used again too soon.  snug's code
// uses registers again sooner than stock GCC's, and so would lose more.

#include "plugin/rtl/last-schedule.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/transaction.h"

namespace snug::rtl
{
namespace
{

// Inside haifa's hooks, the garbage collector cannot take the saved blocks.
struct watcher
{
  void (*target_init) (FILE *, int, int) = targetm.sched.init_global;
  void (*target_finish) (FILE *, int) = targetm.sched.finish_global;
  std::optional<transaction> schedule;
};

bool
has_binding (basic_block bb)
{
  rtx_insn *insn;
  FOR_BB_INSNS (bb, insn)
    if (DEBUG_BIND_INSN_P (insn))
      return true;
  return false;
}

void
save_blocks (FILE *file, int verbose, int max_uid)
{
  std::vector<basic_block> blocks;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    if (has_binding (bb))
      blocks.push_back (bb);
  held<watcher>->schedule.emplace (blocks);
  if (held<watcher>->target_init)
    held<watcher>->target_init (file, verbose, max_uid);
}

void
carry_bindings (FILE *file, int verbose)
{
  if (held<watcher>->target_finish)
    held<watcher>->target_finish (file, verbose);
  held<watcher>->schedule->keep_schedule ();
  held<watcher>->schedule.reset ();
}

} // namespace

void
carry_bindings_through_sched2 ()
{
  // The other schedulers move instructions between blocks.
  if (!MAY_HAVE_DEBUG_BIND_INSNS || !function_is_changed ()
      || flag_sched2_use_superblocks || flag_selective_scheduling2)
    return;
  hold<watcher> (until::function_end);
  set_flag (targetm.sched.init_global, save_blocks, until::function_end);
  set_flag (targetm.sched.finish_global, carry_bindings, until::function_end);
}

} // namespace snug::rtl
