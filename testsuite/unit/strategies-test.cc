// The strategies, the exact solver and the planner of remats.

#include "sched/order/basic-orders.h"
#include "tools/replay/plan-checker.h"
#include "tools/replay/exact.h"
#include "sched/order/planner.h"
#include "sched/pressure.h"
#include "testsuite/unit/regions.h"

#include <gtest/gtest.h>

namespace snug::sched
{
namespace
{

int
peak (const region &block, const order &sequence, int bank = gpr)
{
  return order_profile (block, sequence).peak[bank];
}

bool
gives_reason (const region &block, const liveness_settings &settings,
              pick_reason reason)
{
  std::vector<pick_reason> reasons = liveness_order (block, settings).reasons;
  return std::count (reasons.begin (), reasons.end (), reason) > 0;
}

// Input order, and whichever parts a test turns on.
liveness_settings
bare ()
{
  return { false, false, false, false, false, false, false, false, false };
}

TEST (LivenessStrategy, WithNoPartItKeepsTheInputOrder)
{
  for (int seed = 0; seed < 20; seed++)
    {
      region block = random_region (seed, 100);
      EXPECT_EQ (liveness_order (block, bare ()).sequence,
                 current_order (block))
          << seed;
    }
}

TEST (LivenessStrategy, EachFormOfTheRulePlacesLoadsLow)
{
  region block = loads_then_stores (12, 4);
  for (bool liveness_settings::*form :
       { &liveness_settings::preserved_latency, &liveness_settings::distance,
         &liveness_settings::high_set })
    {
      liveness_settings settings = bare ();
      settings.*form = true;
      EXPECT_EQ (peak (block, liveness_order (block, settings).sequence), 12);
      settings.liveness_rule = true;
      EXPECT_LE (peak (block, liveness_order (block, settings).sequence), 3);
      settings.tiny_region = block.size ();
      EXPECT_EQ (peak (block, liveness_order (block, settings).sequence), 12);
    }
}

TEST (LivenessStrategy, TopCyclesProtectsTheTop)
{
  region block = loads_then_stores (12, 4);
  for (bool liveness_settings::*form :
       { &liveness_settings::distance, &liveness_settings::high_set })
    {
      liveness_settings settings = bare ();
      settings.liveness_rule = settings.*form = true;
      settings.top_cycles = 12;
      EXPECT_GE (peak (block, liveness_order (block, settings).sequence), 6);
    }
}

TEST (LivenessStrategy, ASubsumedLoadGoesNextToItsSlowUser)
{
  sketch draft (8);
  int early = draft.compute ({}), chain = draft.compute ({}, 10);
  for (int i = 0; i < 6; i++)
    chain = draft.compute ({ chain }, 10);
  draft.consume ({ early, chain });
  liveness_settings settings = bare ();
  settings.liveness_rule = true;
  EXPECT_EQ (liveness_order (draft.finish (), settings).sequence[0], 0);
  settings.subsumed = true;
  EXPECT_EQ (liveness_order (draft.finish (), settings).sequence[7], 0);
}

TEST (LivenessStrategy, AnFpLoadMayMakeItsAddressLive)
{
  sketch draft (8);
  std::vector<int> loaded (6);
  for (int &v : loaded)
    v = draft.compute ({ draft.live_in () }, 1, fpr);
  for (int v : loaded)
    draft.consume ({ v });
  region block = draft.finish ();
  liveness_settings settings;
  EXPECT_EQ (peak (block, liveness_order (block, settings).sequence, fpr), 1);
  settings.fp_priority = false;
  EXPECT_EQ (peak (block, liveness_order (block, settings).sequence, fpr), 6);
}

TEST (LivenessStrategy, HardRegisterCopiesGoToTheEnds)
{
  sketch draft (8);
  draft.consume ({}, node::to_hard_register);
  draft.consume ({});
  draft.consume ({}, node::from_hard_register);
  liveness_settings settings = bare ();
  settings.hard_register_bias = true;
  EXPECT_EQ (liveness_order (draft.finish (), settings).sequence,
             (order{ 2, 1, 0 }));
  EXPECT_TRUE (
      gives_reason (draft.finish (), settings, pick_reason::hard_register));
}

TEST (LivenessStrategy, EightStoresMakeAGroup)
{
  liveness_settings settings = bare ();
  settings.stores_group = true;
  EXPECT_TRUE (gives_reason (loads_then_stores (8, 4), settings,
                             pick_reason::stores_group));
  EXPECT_FALSE (gives_reason (loads_then_stores (7, 4), settings,
                              pick_reason::stores_group));
}

TEST (LivenessStrategy, LatencyReductionInterleavesChains)
{
  sketch draft (8);
  for (int chain = 0; chain < 2; chain++)
    draft.consume ({ draft.compute (
        { draft.compute ({ draft.compute ({}, 6) }, 6) }, 6) });
  region block = draft.finish ();
  liveness_settings settings = bare ();
  settings.reduce_latency = true;
  EXPECT_TRUE (gives_reason (block, settings, pick_reason::latency));
  EXPECT_LT (
      evaluate (block, "", liveness_order (block, settings).sequence).cycles,
      evaluate (block, "", current_order (block)).cycles);
}

TEST (Planner, EveryCandidateIsLegalAndTheChoiceNeverCostsMore)
{
  for (int seed = 0; seed < 150; seed++)
    {
      region block = random_region (seed, seed == 149 ? 600 : 1 + seed);
      random_source random (seed);
      auto coin = [&] { return random.below (2) == 0; };
      liveness_settings settings
          = { coin (), coin (), coin (), coin (), coin (),
              coin (), coin (), coin (), coin () };
      plan result = plan_best (block, settings, 40L * block.size ());
      for (const candidate &item : result.candidates)
        EXPECT_EQ (check_order (block, item.sequence), "") << seed << item.name;
      EXPECT_EQ (check_order (block, random_order (block, random)), "") << seed;
      EXPECT_LE (result.candidates[result.chosen].cost,
                 result.candidates[0].cost)
          << seed;
    }
}

TEST (Planner, RemovesAvoidableSpillsAndOtherwiseKeepsTheOrder)
{
  plan spilling = plan_best (loads_then_stores (12, 4), {}, 0);
  EXPECT_GT (spilling.candidates[0].spills.instructions, 0);
  EXPECT_EQ (spilling.candidates[spilling.chosen].spills.instructions, 0);
  EXPECT_EQ (plan_best (loads_then_stores (12, 12), {}, 1000).chosen, 0u);
}

TEST (Planner, SearchBeatsTheListSchedulers)
{
  long without = 0, with = 0;
  for (int seed = 0; seed < 20; seed++)
    {
      region block = random_region (seed, 60);
      plan quick = plan_best (block, {}, 0),
           searched = plan_best (block, {}, 10000);
      without += quick.candidates[quick.chosen].cost;
      with += searched.candidates[searched.chosen].cost;
    }
  EXPECT_LT (with, without);
}

TEST (Exact, AgreesWithBruteForce)
{
  for (int seed = 0; seed < 100; seed++)
    {
      region block = random_region (seed, 3 + seed % 4);
      order sequence = current_order (block);
      exact_result solved = solve_exactly (block, sequence, 100000);
      long least = total_excess (block, sequence);
      while (std::next_permutation (sequence.begin (), sequence.end ()))
        if (check_order (block, sequence).empty ())
          least = std::min (least, total_excess (block, sequence));
      EXPECT_TRUE (solved.optimal) << seed;
      EXPECT_EQ (solved.excess, least) << seed;
      EXPECT_EQ (check_order (block, solved.sequence), "") << seed;
      EXPECT_EQ (total_excess (block, solved.sequence), least) << seed;
      EXPECT_LE (excess_lower_bound (block), least) << seed;
    }
}

TEST (Exact, SaysWhenItRanOutOfSteps)
{
  region block = loads_then_stores (12, 4);
  EXPECT_FALSE (solve_exactly (block, current_order (block), 5).optimal);
}

remat_plan
repeats_for (const region &block, bool eager)
{
  std::vector<char> all (block.nodes.size (), true);
  return plan_remats (block, { block, current_order (block) },
                      estimate_spills (block, { block, current_order (block) }),
                      { all, all }, eager);
}

// Addresses from one base, each used at the start and again at the end.
region
addresses_used_twice (int registers)
{
  sketch draft (registers);
  int base = draft.keep (draft.live_in ());
  std::vector<int> addresses (20);
  for (int &v : addresses)
    draft.consume ({ v = draft.compute ({ base }) });
  for (int v : addresses)
    draft.consume ({ v });
  return draft.finish ();
}

TEST (Repeats, ReplaceSpillsAndNothingElse)
{
  region block = addresses_used_twice (6);
  remat_plan plan = repeats_for (block, false);
  EXPECT_FALSE (plan.remats.empty ());
  EXPECT_EQ (plan.spills, 0);
  EXPECT_EQ (check_remats (block, plan), "");
  EXPECT_TRUE (repeats_for (addresses_used_twice (21), false).remats.empty ());
}

TEST (Repeats, NeverReadAnOverwrittenOperand)
{
  sketch draft (8);
  int base = draft.live_in (), address = draft.compute ({ base });
  int stepped = draft.keep (draft.compute ({ base }));
  draft.block.values[stepped].variable = draft.block.values[base].variable;
  draft.consume ({ address });
  region block = draft.finish ();
  EXPECT_TRUE (repeats_for (block, true).remats.empty ());

  remat_plan wrong = { { { 0, 2, {} } }, { {}, {}, { { address, 0 } } } };
  EXPECT_EQ (check_remats (block, wrong),
             "a remat of insn 0 reads the wrong value");
}

TEST (Repeats, RandomPlansPassTheChecker)
{
  for (int seed = 0; seed < 200; seed++)
    {
      region block = random_region (seed, 80);
      EXPECT_EQ (check_remats (block, repeats_for (block, seed % 2)), "")
          << seed;
    }
}

} // namespace
} // namespace snug::sched
