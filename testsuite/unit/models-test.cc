// The pressure tracker, the cost models, the checker and the text form.

#include "sched/order/basic-orders.h"
#include "sched/order/planner.h"
#include "sched/order/copies.h"
#include "tools/replay/exact.h"
#include "tools/replay/plan-checker.h"
#include "sched/order/cycle-model.h"
#include "sched/pressure.h"
#include "sched/region-text.h"
#include "sched/spill/spill-model.h"
#include "testsuite/unit/regions.h"

#include <gtest/gtest.h>

namespace snug::sched
{
namespace
{

std::vector<int>
levels (const region &block, int bank)
{
  std::vector<int> result;
  for (const pressure &point :
       order_profile (block, current_order (block)).levels)
    result.push_back (point[bank]);
  return result;
}

int
spills_in (const region &block)
{
  return estimate_spills (block, { block, current_order (block) }).instructions;
}

TEST (Pressure, CountsBanksPairsAndValuesThatLiveThrough)
{
  sketch draft (8);
  draft.keep (draft.live_in ());
  int pair = draft.compute ({}, 1, gpr, 2);
  draft.consume ({ draft.compute ({ pair }, 1, fpr) });
  EXPECT_EQ (levels (draft.finish (), gpr), (std::vector{ 1, 3, 1, 1 }));
  EXPECT_EQ (levels (draft.finish (), fpr), (std::vector{ 0, 0, 1, 0 }));
}

TEST (Pressure, ACallTakesTheRegistersThatItClobbers)
{
  sketch draft (8);
  draft.keep (draft.live_in (fpr));
  draft.consume ({}, node::call);
  EXPECT_EQ (levels (draft.finish (), gpr), (std::vector{ 0, 4 }));
  EXPECT_EQ (levels (draft.finish (), fpr), (std::vector{ 1, 9 }));
}

TEST (Pressure, TheTrackerAgreesWithTheProfile)
{
  region block = loads_then_stores (5, 8);
  std::vector<int> expected = levels (block, gpr);
  pressure_tracker tracker (block);
  for (int n = block.size () - 1; n >= 0; n--)
    {
      tracker.place (n);
      EXPECT_EQ (tracker.current ()[gpr], expected[n]);
    }
}

TEST (SpillModel, EachValueTooManyCostsAStoreAndAReload)
{
  EXPECT_EQ (spills_in (loads_then_stores (8, 8)), 0);
  sketch draft (2);
  int outer = draft.compute ({});
  draft.consume ({ draft.compute ({}), draft.compute ({}) });
  draft.consume ({ outer });
  EXPECT_EQ (spills_in (draft.finish ()), 2);

  draft.block.variables[outer].kind = variable::constant;
  EXPECT_EQ (spills_in (draft.finish ()), 0)
      << "a constant needs no stack slot";
}

TEST (SpillModel, KeepsTheVariableThatIsDearElsewhere)
{
  sketch draft (2);
  int dear = draft.keep (draft.live_in ()),
      cheap = draft.keep (draft.live_in ());
  draft.consume ({ draft.compute ({}) });
  draft.block.variables[dear].outside_cost = 100;
  draft.block.variables[cheap].outside_cost = 10;
  region block = draft.finish ();
  spill_estimate estimate = estimate_spills (block, { block, { 0, 1 } });
  EXPECT_FALSE (estimate.spilled[dear]);
  EXPECT_TRUE (estimate.spilled[cheap]);
  EXPECT_EQ (estimate.cost, 10);
}

TEST (SpillModel, CostsNothingExactlyWhenThereIsNoExcess)
{
  for (int seed = 0; seed < 300; seed++)
    {
      region block = random_region (seed, 1 + seed % 80);
      block.banks[gpr].save_cost = 0;
      for (variable &item : block.variables)
        item.outside_cost = 1;
      order sequence = current_order (block);
      EXPECT_EQ (estimate_spills (block, { block, sequence }).cost == 0,
                 total_excess (block, sequence) == 0)
          << seed;
    }
}

TEST (CycleModel, OnlyAnInOrderCoreWaitsForEachLoadInTurn)
{
  auto cycles = [] (int window, const order &sequence)
    {
      sketch draft (8, { 1, window });
      draft.consume ({ draft.compute ({}, 10) });
      draft.consume ({ draft.compute ({}, 10) });
      return estimate_cycles (draft.finish (), sequence) / cost_unit;
    };
  EXPECT_EQ (cycles (0, { 0, 1, 2, 3 }), 22);
  EXPECT_EQ (cycles (0, { 0, 2, 1, 3 }), 12);
  EXPECT_EQ (cycles (16, { 0, 1, 2, 3 }), 13);
}

TEST (Checker, RejectsEachKindOfBadOrder)
{
  region block = loads_then_stores (2, 8);
  EXPECT_EQ (check_order (block, { 1, 3, 0, 2 }), "");
  EXPECT_EQ (check_order (block, { 0, 1, 2 }), "the order has 3 nodes, not 4");
  EXPECT_EQ (check_order (block, { 0, 1, 2, 7 }), "there is no node 7");
  EXPECT_EQ (check_order (block, { 0, 1, 2, 2 }), "insn 2 comes twice");
  EXPECT_EQ (check_order (block, { 2, 0, 1, 3 }),
             "insn 2 comes before insn 0, on which it depends");
}

TEST (Checker, NoticesAMissingAntiDependence)
{
  sketch draft (8);
  int old_value = draft.live_in ();
  draft.consume ({ old_value });
  int new_value = draft.compute ({});
  draft.block.values[new_value].variable
      = draft.block.values[old_value].variable;
  EXPECT_EQ (check_order (draft.finish (), { 1, 0 }),
             "insn 0 reads the wrong value");
}

TEST (SpillModel, ChargesForEachRegisterThatMustBeSaved)
{
  region block = loads_then_stores (6, 8);
  EXPECT_EQ (
      estimate_whole_spills (block, { block, current_order (block) }).cost, 0);
  block.banks[gpr].paid_for = 4;
  block.banks[gpr].save_cost = 32;
  EXPECT_EQ (
      estimate_whole_spills (block, { block, current_order (block) }).cost, 64);
  plan result = plan_best (block, {}, 0);
  EXPECT_EQ (result.candidates[result.chosen].spills.cost, 0);
}

TEST (Copies, AreNeededUnlessAnOverwrittenOperandEnds)
{
  sketch draft (8);
  int a = draft.live_in (), b = draft.keep (draft.live_in ());
  draft.compute ({ a, b });
  draft.block.nodes[0].overwrites = { a, b };
  draft.consume ({ a });
  region block = draft.finish ();
  EXPECT_EQ (count_copies (block, { block, { 0, 1 } }), 1);
  EXPECT_EQ (count_copies (block, { block, { 1, 0 } }), 0);
  EXPECT_EQ (avoid_copies (block, { block, { 0, 1 } }), order ({ 1, 0 }));
}

TEST (Copies, AreAvoidedInLegalOrders)
{
  int saved = 0;
  for (int seed = 0; seed < 200; seed++)
    {
      region block = random_region (seed, 40);
      order changed = avoid_copies (block, { block, current_order (block) });
      ASSERT_EQ (check_order (block, changed), "") << seed;
      saved += count_copies (block, { block, current_order (block) })
               - count_copies (block, { block, changed });
    }
  EXPECT_GT (saved, 50);
}

// Users keep such files: this text must always be readable.
const std::string version_1 = "snug-region 1 f:bb2 10000 1\n"
                              "core 6 60 4 2 2\n"
                              "bank GPR 15 8 0 2\n"
                              "variable 0 1 ordinary 16\n"
                              "value 0 0\n"
                              "node 7 0 load memory 1 4\n"
                              "  def 0\n"
                              "node 9 1 store memory 1 1\n"
                              "  use 0\n"
                              "  after 0 4 data\n"
                              "end\n";

std::string
error_with (const std::string &from, const std::string &to)
{
  std::string text = version_1;
  return read_regions (text.replace (text.find (from), from.size (), to)).error;
}

TEST (RegionText, ReadsVersion1InsideADump)
{
  region_file file
      = read_regions (";; Function f\n" + version_1 + "more text\n");
  ASSERT_EQ (file.regions.size (), 1u) << file.error;
  EXPECT_EQ (file.regions[0].banks[0].usable (), 13);
  EXPECT_EQ (file.regions[0].nodes[0].height, 4);
  EXPECT_EQ (write_region (file.regions[0]),
             "snug-region 3 f:bb2 10000 1 0"
                 + version_1.substr (version_1.find ('\n')));
}

TEST (RegionText, ReadsVersion2)
{
  region_file file = read_regions ("snug-region 2 f:bb2 10000 0 1"
                                   + version_1.substr (version_1.find ('\n')));
  ASSERT_EQ (file.regions.size (), 1u) << file.error;
  EXPECT_TRUE (file.regions[0].splits);
  EXPECT_EQ (file.regions[0].banks[0].save_cost, 0);
}

TEST (RegionText, NamesTheLineAndTheCause)
{
  EXPECT_EQ (error_with ("region 1", "region 4"),
             "line 1: format version 4 is newer than this program's, 3");
  EXPECT_EQ (error_with ("  def 0", "overwrites 0"),
             "line 7: the node does not use this value");
  EXPECT_EQ (error_with ("core 6 60 4 2 2", "saves 1 1"),
             "line 2: 'saves' must follow a bank");
  EXPECT_EQ (
      error_with ("ordinary 16", "fixed 0\nborrowable"),
      "line 5: 'borrowable' must follow an ordinary variable of width 1");
  EXPECT_EQ (error_with ("load", "lode"), "line 6: unknown kind 'lode'");
  EXPECT_EQ (error_with ("after 0", "after 1"),
             "line 10: earlier node must be a number from 0 to 0, not '1'");
  EXPECT_EQ (error_with ("after 0 4 data", ""),
             "line 11: node 1 uses value 0 but is not after its definition");
  EXPECT_EQ (error_with ("end", ""), "region 'f:bb2' has no 'end'");
}

TEST (RegionText, RoundTrips)
{
  for (int seed = 0; seed < 50; seed++)
    {
      std::string text = write_region (random_region (seed, 40));
      region_file file = read_regions (text);
      ASSERT_EQ (file.error, "") << seed;
      EXPECT_EQ (write_region (file.regions.at (0)), text) << seed;
    }
}

} // namespace
} // namespace snug::sched
