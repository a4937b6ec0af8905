// The liveness pass orders a block's instructions so that fewer values are live
// at once.  With two registers, the left order spills and the right does not:
//
//     a = load p[0]             a = load p[0]
//     b = load p[1]             b = load p[1]
//     c = load p[2]             x = a * b
//     x = a * b                 c = load p[2]
//     y = x + c                 y = x + c
//
// It is two passes around GCC's sched1.  The first notes the input order and
// holds sched1 back where registers are short.  The second finds the blocks
// that are still short, and has sched/ choose their order.

#include "plugin/liveness/liveness.h"

#include "plugin/liveness/block-planner.h"
#include "plugin/liveness/haifa-run.h"
#include "plugin/pass.h"

namespace snug::liveness
{
namespace
{

machine (*describe_machine) ();

// What the first pass leaves for the second.  Destroying it gives GCC its own
// settings back.
struct preparation
{
  std::vector<int> input_rank;
  hidden_blocks hidden;
  std::optional<scoped_value<int>> no_interblock;
};

std::unique_ptr<preparation> prepared;

// Does every block get a new order, whether or not it is short of registers?
bool
reorders_all ()
{
  return stressing () || get_options ().strategy != "best";
}

int
count_insns (basic_block bb)
{
  int count = 0;
  rtx_insn *insn;
  FOR_BB_INSNS (bb, insn)
    count += NONDEBUG_INSN_P (insn);
  return count;
}

// Why BB must keep the order that GCC gives it, or null.
const char *
obstacle_in (basic_block bb)
{
  if (bb->flags & BB_DISABLE_SCHEDULE)
    return "it is modulo-scheduled";
  if (count_insns (bb) > get_options ().max_block_insns)
    return "it has more instructions than max-block-insns";
  return nullptr;
}

class prepare_pass : public pass
{
public:
  using pass::pass;

private:
  unsigned int run (function *fn) override;
};

unsigned int
prepare_pass::run (function *fn)
{
  prepared = std::make_unique<preparation> ();
  if (!flag_schedule_insns)
    return 0;
  prepared->input_rank.resize (get_max_uid ());
  int rank = 0;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn))
      prepared->input_rank[INSN_UID (insn)] = rank++;

  df_analyze ();
  register_model registers (describe_machine ().banks);
  bool tight = false;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    {
      int excess = registers.peak_excess (bb);
      tight |= excess > 0;
      if (excess > 1000 && count_insns (bb) >= 0 && !obstacle_in (bb))
        {
          prepared->hidden.add (bb);
          tight = true;
        }
    }
  if (tight)
    prepared->no_interblock.emplace (flag_schedule_interblock, 0);
  return 0;
}

class order_pass : public pass
{
public:
  using pass::pass;

private:
  unsigned int run (function *fn) override;
};

unsigned int
order_pass::run (function *fn)
{
  std::vector<int> input_rank;
  if (prepared)
    input_rank = std::move (prepared->input_rank);
  prepared.reset ();

  df_analyze ();
  machine target = describe_machine ();
  register_model registers (target.banks);
  std::vector<basic_block> blocks;
  bool stepped_aside = false;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    if (count_insns (bb) >= (reorders_all () ? 2 : 4)
        && (reorders_all () || registers.peak_excess (bb) > 0))
      {
        if (const char *obstacle = obstacle_in (bb))
          {
            report_missed (nullptr, "liveness left bb %d of %s alone: %s",
                           bb->index, current_function_name (), obstacle);
            stepped_aside = true;
          }
        else
          blocks.push_back (bb);
      }
  if (blocks.empty ())
    {
      if (!stepped_aside)
        report_missed (nullptr, "liveness left %s alone: registers suffice",
                       current_function_name ());
      return 0;
    }

  block_planner planner;
  reorder_blocks (
      blocks,
      [&] (basic_block block)
        {
          block_region region
              = build_region (block, registers, target.core, input_rank);
          return region.insns_in (planner.choose (region.graph, block));
        });
  planner.report (registers.banks ());
  return TODO_df_finish;
}

} // namespace

void
register_passes ()
{
}

void
register_passes (bool (*on_by_default) (), machine (*describe) ())
{
  describe_machine = describe;
  (new prepare_pass ("liveness", "snug_prepare", on_by_default))
      ->insert (PASS_POS_INSERT_BEFORE, "sched1");
  (new order_pass ("liveness", "snug_liveness", on_by_default))
      ->insert (PASS_POS_INSERT_AFTER, "sched1");
}

} // namespace snug::liveness
