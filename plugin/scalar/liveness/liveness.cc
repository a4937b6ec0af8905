// The liveness pass orders a block's instructions so that fewer values are live
// at once.  With two registers, the left order spills and the right does not:
//
//     a = load p[0]             a = load p[0]
//     b = load p[1]             b = load p[1]
//     c = load p[2]             x = a * b
//     x = a * b                 c = load p[2]
//     y = x + c                 y = x + c
//
// It has two steps, around GCC's sched1.  The first notes the input order and
// holds sched1 back where registers are short.  The second finds the blocks
// that are still short, and has sched/ choose their order.  Of the values that
// would be spilled all the same, it rematerializes the cheap ones and splits
// the rest.

#include "plugin/scalar/liveness/liveness.h"

#include "plugin/scalar/liveness/allocator-hints.h"
#include "plugin/scalar/liveness/block-planner.h"
#include "plugin/scalar/liveness/haifa-run.h"
#include "plugin/scalar/liveness/rematerialize.h"
#include "plugin/scalar/liveness/block-splitter.h"
#include "plugin/rtl/changes.h"
#include "plugin/rtl/effects.h"

namespace snug::liveness
{
namespace
{

constexpr int min_insns_to_reorder = 4;
// In a function whose high-pressure blocks are all smaller, the spills are of
// values that live through them, and holding sched1 back would only add noise.
constexpr int min_insns_to_take_over = 24;
// The same for a block that is a whole loop, where one spill weighs more.
constexpr int min_loop_insns_to_take_over = 10;

// At each call or volatile instruction, haifa visits every register of the
// block.
constexpr int max_barriers_to_reorder = 256;

// What the first step leaves for the second.
struct preparation
{
  std::vector<int> input_rank;
  hidden_blocks hidden;
};

// Does every block get a new order, whether or not it is short of registers?
bool
reorders_all ()
{
  return stressing () || get_options ().strategy != "best";
}

// LLVM's strategy and the input order only reorder.
bool
refines ()
{
  return stressing () || get_options ().strategy == "best";
}

// Why BB must keep the order that GCC gives it, or null.
const char *
obstacle_in (basic_block bb, const block_summary &summary,
             const target::description &target)
{
  if (bb->flags & BB_DISABLE_SCHEDULE)
    return "it is modulo-scheduled";
  if (summary.insns > get_options ().max_block_insns)
    return "it has more instructions than max-block-insns";
  if (summary.is_over_size_limit)
    return "the values that live through it are past the size limit";
  if (summary.has_tuples && target.leave_tuples && !stressing ())
    return "it holds register tuples";
  insn_list insns = insns_of (bb);
  return std::any_of (insns.begin (), insns.end (), rtl::replaces_frame)
             ? "it replaces the frame"
             : nullptr;
}

using summaries = std::vector<std::pair<basic_block, block_summary>>;

summaries
summarize_blocks (register_model &registers)
{
  summaries result;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    result.emplace_back (bb, registers.summarize (bb));
  return result;
}

// The blocks in which something is likely to be spilled.  High pressure
// alone counts only in a function that is certain to spill.
summaries
high_pressure_blocks (summaries blocks)
{
  bool spills
      = std::any_of (blocks.begin (), blocks.end (), [] (const auto &entry)
                       { return entry.second.exceeds_registers; });
  auto is_roomy = [&] (const auto &entry)
    {
      return !(spills && entry.second.has_high_pressure)
             && !entry.second.saves_around_calls;
    };
  blocks.erase (std::remove_if (blocks.begin (), blocks.end (), is_roomy),
                blocks.end ());
  return blocks;
}

// Lowers the pressure that is left in BLOCKS, which have their final order.
void
relieve (const std::vector<basic_block> &blocks,
         const target::description &target)
{
  if (get_options ().rematerialize)
    {
      register_model registers (target.banks);
      rematerializer step (registers, target);
      for (basic_block bb : blocks)
        step.visit (bb);
      step.finish ();
    }
  auto is_large = [&] (basic_block bb)
    { return will_split (insns_of (bb).size (), target); };
  if (stressing () ? get_options ().split_ranges
                   : std::any_of (blocks.begin (), blocks.end (), is_large))
    {
      df_analyze ();
      register_model registers (target.banks);
      block_splitter step (registers, target);
      for (basic_block bb : blocks)
        step.visit (bb);
      step.finish ();
    }
}

} // namespace

void
prepare ()
{
  // The selective scheduler adds and removes blocks, and cannot skip any.
  if (!flag_schedule_insns || flag_selective_scheduling)
    return;
  preparation *prepared = &rtl::hold<preparation> (rtl::until::after_sched1);
  prepared->input_rank.resize (get_max_uid ());
  int rank = 0;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn))
      prepared->input_rank[INSN_UID (insn)] = rank++;

  df_analyze ();
  target::description target = target::describe ();
  register_model registers (target.banks);
  summaries blocks = high_pressure_blocks (summarize_blocks (registers));
  auto keeps_sched1 = [&] (const auto &entry)
    {
      return !entry.second.has_high_pressure
             || obstacle_in (entry.first, entry.second, target);
    };
  blocks.erase (std::remove_if (blocks.begin (), blocks.end (), keeps_sched1),
                blocks.end ());
  auto is_large = [] (const auto &entry)
    {
      return entry.second.insns >= (find_edge (entry.first, entry.first)
                                        ? min_loop_insns_to_take_over
                                        : min_insns_to_take_over);
    };
  if (std::none_of (blocks.begin (), blocks.end (), is_large) || !may_commit ())
    return;

  // No later order could undo what sched1 moves in from other blocks.
  rtl::set_flag (flag_schedule_interblock, 0, rtl::until::after_sched1);
  report_change (nullptr,
                 "sched1 moves no instruction between the blocks of %s",
                 current_function_name ());
  // Only on an in-order core is sched1's order of a high-pressure block ever
  // the best.
  if (target.core.window > 0)
    for (const auto &[bb, summary] : blocks)
      {
        prepared->hidden.add (bb);
        trace ("bb %d is short of registers: sched1 skips it", bb->index);
      }
}

void
run ()
{
  if (flag_selective_scheduling)
    return;
  std::vector<int> input_rank;
  if (preparation *prepared = rtl::held<preparation>)
    input_rank = std::move (prepared->input_rank);
  rtl::release (rtl::until::after_sched1);
  // haifa deletes dead code before any transaction can open.
  if (out_of_changes ())
    return;

  df_analyze ();
  target::description target = target::describe ();
  // LLVM's strategy was designed for the compiler's own latencies.
  if (!refines ())
    target.missing_latency = nullptr;
  register_model registers (target.banks);
  summaries wanted = summarize_blocks (registers);
  if (target.pool_register != INVALID_REGNUM && refines ()
      && std::any_of (wanted.begin (), wanted.end (),
                      [] (const auto &entry)
                        {
                          return entry.second.has_high_pressure
                                 || entry.second.saves_around_calls;
                        }))
    foresee_literal_pool ();
  if (!reorders_all ())
    wanted = high_pressure_blocks (std::move (wanted));
  if (wanted.empty ())
    report_missed (nullptr, "keeps the order of %s: registers suffice",
                   current_function_name ());

  std::vector<basic_block> spilling, to_reorder;
  for (const auto &[bb, summary] : wanted)
    if (const char *obstacle = obstacle_in (bb, summary, target))
      report_missed (nullptr, "left bb %d of %s alone: %s", bb->index,
                     current_function_name (), obstacle);
    else
      {
        spilling.push_back (bb);
        if (summary.barriers > max_barriers_to_reorder)
          report_missed (
              nullptr,
              "left the order of bb %d of %s alone: its calls are past the size limit",
              bb->index, current_function_name ());
        else if (reorders_all () ? summary.insns > 1
                                 : summary.insns >= min_insns_to_reorder
                                       && summary.has_high_pressure)
          to_reorder.push_back (bb);
      }

  // haifa renews the notes that IRA reads, whatever order it is given.
  if (spilling.empty ())
    return;

  block_planner planner (to_reorder);
  std::set<int> reordered;
  if (!to_reorder.empty ())
    reordered = reorder_blocks (
        to_reorder,
        [&] (basic_block bb)
          {
            block_region region
                = build_region (bb, registers, target, input_rank);
            return region.insns_in (planner.choose (region.graph, bb));
          });
  planner.report (registers.banks (), reordered);

  if (refines () && !cfun->calls_setjmp)
    relieve (spilling, target);
  df_finish_pass (false);
}

} // namespace snug::liveness
