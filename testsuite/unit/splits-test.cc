// The planner of split live ranges, and its checker.

#include "sched/order/basic-orders.h"
#include "tools/replay/plan-checker.h"
#include "sched/spill/splits.h"
#include "testsuite/unit/regions.h"

#include <gtest/gtest.h>

namespace snug::sched
{
namespace
{

constexpr core reordering = { 2, 16 };

split_plan
splits_for (const region &block, const load_remat_limits &limits)
{
  split_plan plan
      = plan_splits (block, { block, current_order (block) }, limits);
  EXPECT_EQ (check_splits (block, plan, limits), "");
  return plan;
}

load_remat_limits
no_rereads (const region &block)
{
  return load_remat_limits (block.size (), -1);
}

// Reads six values three times in turn, each three times in a row.
region
three_rounds (int registers)
{
  sketch draft (registers, reordering);
  for (int v = 0; v < 6; v++)
    draft.compute ({});
  for (int use = 0; use < 3 * 6 * 3; use++)
    draft.consume ({ use / 3 % 6 });
  return draft.finish ();
}

TEST (Splits, EvictOnlyWhatDoesNotFit)
{
  region roomy = three_rounds (6);
  EXPECT_TRUE (splits_for (roomy, no_rereads (roomy)).splits.empty ());

  sketch draft (4, reordering);
  for (int v = 0; v < 5; v++)
    draft.compute ({});
  for (int v : { 3, 1, 4, 0, 2 })
    draft.consume ({ v });
  region block = draft.finish ();
  split_plan plan = splits_for (block, no_rereads (block));
  ASSERT_EQ (plan.splits.size (), 1u);
  EXPECT_EQ (plan.splits[0].value, 2) << "it is needed last";
  EXPECT_EQ (plan.spills.instructions, 2);
}

TEST (Splits, BeatSpillingWholeVariables)
{
  region block = three_rounds (5);
  EXPECT_LT (
      splits_for (block, no_rereads (block)).spills.cost,
      estimate_whole_spills (block, { block, current_order (block) }).cost);
}

TEST (Splits, RereadOnlyUpToTheLimit)
{
  region block = three_rounds (4);
  load_remat_limits limits = no_rereads (block);
  std::fill_n (limits.begin (), 6, block.size ());
  split_plan plan = splits_for (block, limits);
  EXPECT_FALSE (plan.splits.empty ());
  EXPECT_EQ (plan.spills.instructions, 0);

  std::fill_n (limits.begin (), 6, 30);
  EXPECT_NE (check_splits (block, plan, limits), "");
  EXPECT_GT (splits_for (block, limits).spills.instructions, 0);
}

TEST (Splits, TheCheckerNoticesASharedSlot)
{
  region block = three_rounds (3);
  split_plan plan = splits_for (block, no_rereads (block));
  ASSERT_GT (plan.splits.size (), 1u);
  plan.splits[1].slot = plan.splits[0].slot;
  EXPECT_NE (check_splits (block, plan, no_rereads (block)), "");
}

TEST (Splits, BorrowARegisterAndGiveItBack)
{
  sketch draft (3, reordering);
  int passing = draft.keep (draft.live_in ());
  draft.block.variables[passing].outside_cost = 64 * cost_unit;
  draft.block.variables[passing].borrowable = true;
  for (int round = 0; round < 4; round++)
    draft.consume (
        { draft.compute ({}), draft.compute ({}), draft.compute ({}) });
  draft.consume ({});
  region block = draft.finish ();
  split_plan plan = splits_for (block, no_rereads (block));
  ASSERT_EQ (plan.splits.size (), 1u);
  EXPECT_EQ (plan.spills.cost, 2 * cost_unit);
  ASSERT_EQ (plan.splits[0].reloads.size (), 1u);
  EXPECT_EQ (plan.splits[0].reloads[0].place, block.size () - 1);

  plan.splits[0].borrowed = false;
  EXPECT_NE (check_splits (block, plan, no_rereads (block)), "");
}

TEST (Splits, RandomPlansPassTheChecker)
{
  size_t splits = 0;
  for (int seed = 0; seed < 200; seed++)
    {
      SCOPED_TRACE (seed);
      region block = random_region (seed, 80);
      random_source random (seed);
      load_remat_limits limits = no_rereads (block);
      for (int n = 0; n < block.size (); n++)
        if (block.nodes[n].defs.size () == 1 && random.below (2))
          limits[n] = n + random.below (80);
      splits += splits_for (block, limits).splits.size ();
    }
  EXPECT_GT (splits, 1000u);
}

} // namespace
} // namespace snug::sched
