// The solver that chooses registers for the lanes of tuples.

#include "sched/colour/colouring.h"
#include "sched/random.h"

#include <gtest/gtest.h>

namespace snug::sched::colouring
{
namespace
{

using registers = std::vector<int>;

constexpr register_set
lowest (int count)
{
  return (uint64_t (1) << count) - 1;
}

struct puzzle : colouring_problem
{
  // Returns the first variable of the new group.
  int add (int size = 1, register_set allowed = ~0U, register_set starts = ~0U)
  {
    int first = variables.size ();
    variables.resize (first + size, { int (groups.size ()), allowed, {} });
    groups.push_back ({ first, size, starts });
    return first;
  }
  int add_fixed (int reg)
  {
    int added = add (1, ~0U, 1U << reg);
    groups.back ().is_fixed = true;
    return added;
  }
  void conflict (int a, int b)
  {
    variables[a].conflicts.push_back (b);
    variables[b].conflicts.push_back (a);
  }
  void all_conflict ()
  {
    for (size_t a = 0; a < variables.size (); a++)
      for (size_t b = 0; b < a; b++)
        if (variables[a].group != variables[b].group)
          conflict (a, b);
  }
  void copy (int to, int from, int64_t weight = 1)
  {
    hints.push_back ({ to, { from }, weight });
  }
};

// The rule that GROUP breaks, if any.  Variables without a register hold -1.
const char *
fault (const puzzle &in, const puzzle::group &group, const registers &chosen)
{
  const int *own = &chosen[group.first_variable];
  bool in_a_row = true, strided = true;
  for (int i = 0; i < group.size; i++)
    {
      const puzzle::variable &member = in.variables[group.first_variable + i];
      if (own[i] < 0 || own[i] >= bank_size || !(member.allowed >> own[i] & 1))
        return "a register is not allowed";
      for (int other : member.conflicts)
        if (chosen[other] == own[i])
          return "conflicting variables share a register";
      in_a_row &= own[i] == own[0] + i;
      strided &= own[i] == own[0] + i * group.stride;
    }
  if ((in_a_row && (group.starts >> own[0] & 1))
      || (strided && (group.strided_starts >> own[0] & 1)))
    return nullptr;
  return "a group has a wrong start or stride";
}

int64_t
cost (const puzzle &in, const registers &chosen)
{
  int64_t total = 0;
  for (const puzzle::hint &hint : in.hints)
    {
      bool is_met = false;
      for (int partner : hint.partners)
        is_met |= chosen[partner] == chosen[hint.variable];
      total += is_met ? 0 : hint.weight;
    }
  register_set used = 0;
  for (size_t i = 0; i < chosen.size (); i++)
    if (!in.groups[in.variables[i].group].is_fixed)
      used |= 1U << chosen[i];
  return total + __builtin_popcount (used & in.callee_saved) * in.save_weight;
}

// The solver's answer, validated; empty if there is none.
registers
solve (const puzzle &in, uint64_t seed = 0)
{
  std::optional<registers> chosen = colour (in, seed);
  if (!chosen)
    return {};
  EXPECT_EQ (chosen->size (), in.variables.size ());
  for (const puzzle::group &group : in.groups)
    EXPECT_STREQ (fault (in, group, *chosen), nullptr);
  return *chosen;
}

constexpr int tiny_bank = 5;
constexpr int64_t unsolvable = INT64_MAX;

// Tries every place in the tiny bank for the groups from NEXT on.
int64_t
least_cost (const puzzle &in, registers &chosen, size_t next = 0)
{
  if (next == in.groups.size ())
    return cost (in, chosen);
  const puzzle::group &group = in.groups[next];
  int64_t least = unsolvable;
  for (int stride = 1; stride <= group.stride; stride++)
    for (int start = 0; start < tiny_bank; start++)
      {
        for (int i = 0; i < group.size; i++)
          chosen[group.first_variable + i] = start + i * stride;
        if (!fault (in, group, chosen))
          least = std::min (least, least_cost (in, chosen, next + 1));
      }
  for (int i = 0; i < group.size; i++)
    chosen[group.first_variable + i] = -1;
  return least;
}

// COUNT groups in the lowest BANK registers, with every kind of demand.  It is
// built around a HIDDEN answer that meets all hints, if one is asked for.
puzzle
random_puzzle (uint64_t seed, int count, int bank, bool hidden)
{
  random_source random (seed);
  puzzle in;
  registers answer;
  auto most_and = [&] (int reg)
    {
      register_set some = random.next ();
      some |= random.next ();
      return (random.below (2) ? ~0U : some | 1U << reg) & lowest (bank);
    };
  for (int index = 0; index < count; index++)
    {
      if (index < bank / 4)
        {
          answer.push_back (4 * index + random.below (4));
          in.add_fixed (answer.back ());
          continue;
        }
      int size
          = random.below (2) ? 1 : 2 + random.below (bank > tiny_bank ? 3 : 1);
      int stride = size % 2 || random.below (3) ? 1 : bank / 2 / size + 1;
      int start = random.below (bank - (size - 1) * stride);
      int first = in.add (size, ~0U, most_and (start));
      puzzle::group &group = in.groups.back ();
      group.stride = stride;
      group.strided_starts = stride > 1 ? most_and (start) : 0;
      group.begin = index;
      group.end = index + random.below (8);
      for (int i = 0; i < size; i++)
        {
          answer.push_back (start + i * stride);
          in.variables[first + i].allowed = most_and (answer.back ());
        }
    }
  int size = answer.size ();
  for (int a = 0; a < size; a++)
    for (int b = 0; b < a; b++)
      {
        int owner = in.variables[a].group;
        if (owner == in.variables[b].group || in.groups[owner].is_fixed)
          continue;
        if (hidden ? answer[a] != answer[b] && random.below (3) == 0
                   : random.below (2) == 0)
          in.conflict (a, b);
        else if ((!hidden || answer[a] == answer[b]) && random.below (2))
          {
            in.copy (a, b, 1 + random.below (20));
            if (random.below (4) == 0)
              in.hints.back ().partners.push_back (random.below (a));
          }
      }
  if (!hidden)
    {
      in.callee_saved = random.next () & lowest (bank);
      in.save_weight = random.below (10);
    }
  return in;
}

TEST (Colouring, KeepsToStartsAndAllowedRegisters)
{
  puzzle in;
  int quad = in.add (4, ~0U, 0x11111111);
  in.variables[quad + 2].allowed = 1U << 5 | 1U << 14;
  EXPECT_EQ (solve (in), (registers{ 12, 13, 14, 15 }));
}

TEST (Colouring, StridesOnlyWhereItMay)
{
  puzzle in;
  int low = in.add_fixed (3), high = in.add_fixed (11), pair = in.add (2);
  in.copy (pair, low, 2);
  in.copy (pair + 1, high);
  in.groups.back ().stride = 8;
  in.groups.back ().strided_starts = 1U << 2;
  EXPECT_EQ (solve (in), (registers{ 3, 11, 3, 4 }));
  in.groups.back ().strided_starts = lowest (8);
  EXPECT_EQ (solve (in), (registers{ 3, 11, 3, 11 }));
}

TEST (Colouring, CarriesLanesFromTupleToTuple)
{
  // Two lanes of a load become the start of a store, through single variables.
  puzzle in;
  int result = in.add_fixed (9), load = in.add (4), store = in.add (3);
  for (int lane = 0; lane < 2; lane++)
    {
      int single = in.add ();
      in.copy (single, load + 2 + lane);
      in.copy (store + lane, single);
    }
  in.copy (result, store + 2);
  EXPECT_EQ (solve (in), (registers{ 9, 5, 6, 7, 8, 7, 8, 9, 7, 8 }));
}

TEST (Colouring, GivesUpTheLighterHint)
{
  for (int heavy : { 0, 1 })
    {
      puzzle in;
      int wanted = in.add_fixed (7), a = in.add (), b = in.add ();
      in.conflict (a, b);
      in.copy (a, wanted, heavy == 0 ? 9 : 2);
      in.copy (b, wanted, heavy == 1 ? 9 : 2);
      EXPECT_EQ (solve (in).at (a + heavy), 7);
    }
}

TEST (Colouring, MeetsAHintWithAnyPartner)
{
  puzzle in;
  int blocked = in.add_fixed (1), open = in.add_fixed (2), single = in.add ();
  in.conflict (single, blocked);
  in.hints.push_back ({ single, { blocked, open }, 1 });
  EXPECT_EQ (solve (in), (registers{ 1, 2, 2 }));
}

TEST (Colouring, EstimatesTheCostThatNoAnswerAvoids)
{
  // Either copy can go, but not both: the ends of the chain conflict.
  puzzle in;
  int a = in.add (), b = in.add (), c = in.add ();
  in.copy (b, a, 2);
  in.copy (c, b, 9);
  EXPECT_EQ (unavoidable_cost (in), 0);
  in.conflict (a, c);
  EXPECT_EQ (unavoidable_cost (in), 2);
  in.hints[0].partners.push_back (in.add ());
  EXPECT_EQ (unavoidable_cost (in), 0);
}

TEST (Colouring, SavesNoMoreRegistersThanItMust)
{
  for (int count : { 24, 27 })
    {
      puzzle in;
      for (int i = 0; i < count; i++)
        in.add ();
      in.all_conflict ();
      // The high registers would otherwise be the first choice.
      in.callee_saved = ~lowest (24);
      in.save_weight = 1;
      registers chosen = solve (in);
      ASSERT_FALSE (chosen.empty ());
      EXPECT_EQ (cost (in, chosen), count - 24);
    }
}

TEST (Colouring, PaysASaveToAvoidADearerCopy)
{
  // Only register 2, which needs a save, suits both.
  puzzle in;
  int a = in.add (1, 0b101), b = in.add (1, 0b110);
  in.copy (a, b, 10);
  in.callee_saved = 0b100;
  in.save_weight = 3;
  EXPECT_EQ (solve (in), (registers{ 2, 2 }));
}

TEST (Colouring, FillsTheBankButNoMore)
{
  puzzle in;
  for (int size : { 1, 4, 3, 2, 4, 1, 3, 4, 2, 4, 4 })
    in.add (size);
  puzzle overfull = in;
  in.all_conflict ();
  EXPECT_EQ (solve (in).size (), 32U);
  overfull.add ();
  overfull.all_conflict ();
  EXPECT_FALSE (colour (overfull, 0));
}

TEST (Colouring, DeclinesAGroupWithoutAPlace)
{
  puzzle past_the_end;
  past_the_end.add (2, ~0U, 1U << 31);
  EXPECT_FALSE (colour (past_the_end, 0));

  puzzle taken;
  taken.add_fixed (4);
  taken.add (1, 1U << 4);
  taken.all_conflict ();
  EXPECT_FALSE (colour (taken, 0));
}

// The solver promises only that an answer is valid.  The shares below are a
// little under what it reaches, and guard the quality of its search.
TEST (Colouring, ComesCloseToBruteForce)
{
  int solvable = 0, solved = 0, cheapest = 0;
  for (int seed = 0; seed < 60; seed++)
    {
      SCOPED_TRACE (seed);
      puzzle in = random_puzzle (seed, 5, tiny_bank, false);
      registers scratch (in.variables.size (), -1), chosen = solve (in, seed);
      int64_t least = least_cost (in, scratch);
      solvable += least != unsolvable;
      if (chosen.empty ())
        continue;
      EXPECT_GE (cost (in, chosen), least);
      solved++;
      cheapest += cost (in, chosen) == least;
    }
  EXPECT_GE (solvable, 40);
  EXPECT_GE (100 * solved, 95 * solvable);
  EXPECT_GE (100 * cheapest, 90 * solved);
}

TEST (Colouring, MostlyFindsAHiddenAnswerWithoutCopies)
{
  int perfect = 0;
  for (int seed = 0; seed < 30; seed++)
    {
      SCOPED_TRACE (seed);
      puzzle in = random_puzzle (seed, 30, bank_size, true);
      registers chosen = solve (in, seed);
      ASSERT_FALSE (chosen.empty ());
      perfect += cost (in, chosen) == 0;
    }
  EXPECT_GE (perfect, 24);
}

TEST (Colouring, DependsOnlyOnTheProblemAndTheSeed)
{
  // A hint that cannot be met keeps the random repairs going.
  puzzle in;
  int a = in.add (), b = in.add ();
  in.conflict (a, b);
  in.copy (a, b);
  registers first = solve (in, 1);
  EXPECT_NE (solve (in, 2), first);
  EXPECT_EQ (solve (in, 1), first);
}

} // namespace
} // namespace snug::sched::colouring
