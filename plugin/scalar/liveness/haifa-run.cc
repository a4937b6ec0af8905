// An order is imposed by making each instruction depend on the one before it.
// Exactly one instruction is then ready at any time, so haifa has no choice to
// make, cannot stall, and never meets its limit on the ready list.  It still
// does the moving, and so takes care of notes.  Each
// block is in a transaction while it does.

#include "plugin/scalar/liveness/haifa-run.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/transaction.h"

namespace snug::liveness
{
namespace
{

// After this many memory accesses haifa orders all earlier ones before all
// later ones.  GCC's 32 would tie a large kernel to the order that it has.
constexpr int pending_memory_limit = 128;

using rtl::scoped_value;

struct imposed_order
{
  imposed_order (basic_block of, bool differs)
      : bb (of), is_new (differs), change ({ of })
  {
  }

  basic_block bb;
  bool is_new;
  rtl::transaction change;
  rtl::verdict result;
};

struct run_state
{
  const order_chooser &choose;
  void (*target_hook) (rtx_insn *, rtx_insn *);
  void (*target_finish) (FILE *, int);
  std::deque<imposed_order> imposed;
};

// haifa's hooks take no context.
run_state *current_run;

void
impose_order (rtx_insn *head, rtx_insn *tail)
{
  if (current_run->target_hook)
    current_run->target_hook (head, tail);
  if (no_real_insns_p (head, tail))
    return;

  // Otherwise haifa could get around a link by rewriting an address.
  current_sched_info->flags |= DONT_BREAK_DEPENDENCIES;
  basic_block bb = BLOCK_FOR_INSN (tail);
  insn_list chosen = current_run->choose (bb);
  for (size_t i = 1; i < chosen.size (); i++)
    {
      dep_def link;
      init_dep (&link, chosen[i - 1], chosen[i], REG_DEP_ANTI);
      sd_add_or_update_dep (&link, false);
    }
  current_run->imposed.emplace_back (bb, chosen != insns_of (bb));
}

// haifa moves the note that ends the copying of the arguments, so a later alias
// analysis would know less than the one that is still running here.
void
check_orders (FILE *file, int verbose)
{
  rtl::borrowed_oracle oracle;
  for (imposed_order &next : current_run->imposed)
    if (next.is_new)
      next.result = next.change.check (oracle);
  if (current_run->target_finish)
    current_run->target_finish (file, verbose);
}

} // namespace

std::set<int>
reorder_blocks (const std::vector<basic_block> &blocks,
                const order_chooser &choose)
{
  auto_bitmap wanted;
  for (basic_block bb : blocks)
    bitmap_set_bit (wanted, bb->index);
  hidden_blocks others;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    if (!bitmap_bit_p (wanted, bb->index))
      others.add (bb);

  rtl::teach_scheduler ();
  rtl::mend_points_to_sets ();
  scoped_value hook (targetm.sched.dependencies_evaluation_hook, impose_order);
  scoped_value finish (targetm.sched.finish_global, check_orders);
  run_state state = { choose, hook.saved (), finish.saved (), {} };
  scoped_value running (current_run, &state);
  scoped_value no_pressure (flag_sched_pressure, 0);
  scoped_value single_blocks (flag_schedule_interblock, 0);
  scoped_value quiet (sched_verbose_param, 0);
  scoped_value pending (
      param_max_pending_list_length,
      std::max (param_max_pending_list_length, pending_memory_limit));
  schedule_insns ();
  // haifa leaves this set.  df_analyze would then delete dead code whenever a
  // block is dirty, as it is once a debug instruction has moved.
  df_clear_flags (DF_LR_RUN_DCE);

  std::set<int> reordered;
  for (imposed_order &next : state.imposed)
    if (next.is_new && next.change.commit (next.result))
      reordered.insert (next.bb->index);
  return reordered;
}

hidden_blocks::~hidden_blocks ()
{
  for (int index : m_indexes)
    if (basic_block bb = BASIC_BLOCK_FOR_FN (cfun, index))
      bb->flags &= ~BB_DISABLE_SCHEDULE;
}

void
hidden_blocks::add (basic_block bb)
{
  // The modulo scheduler's own marks must stay.
  if (bb->flags & BB_DISABLE_SCHEDULE)
    return;
  bb->flags |= BB_DISABLE_SCHEDULE;
  m_indexes.push_back (bb->index);
}

} // namespace snug::liveness
