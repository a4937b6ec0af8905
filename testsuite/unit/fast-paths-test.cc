// The choice of the blocks that run without a frame.

#include "sched/frames/fast-paths.h"

#include <gtest/gtest.h>

#include <random>

namespace snug::sched::frames
{
namespace
{

constexpr int any_number = 1000;

constexpr int plenty = 100000, seeds = 300;

block
frameless (std::vector<edge> out, int insns = 4)
{
  return { std::move (out), false, true, insns };
}

block
calling (int next)
{
  return { { { next, always } }, true, false, 4 };
}

// The picture in the header: B is taken with probability RARE.
graph
detour (int64_t rare, int joined_insns = 4)
{
  return { frameless ({ { 1, rare }, { 2, always - rare } }), calling (2),
           frameless ({ { function_exit, always } }, joined_insns) };
}

// Each block follows an earlier one and leads to a later one, or to the exit.
graph
random_graph (unsigned int seed, bool has_loops)
{
  std::mt19937 dice (seed);
  int count = 2 + dice () % 12;
  graph code (count);
  for (int b = 1; b < count; b++)
    code[b - 1 - dice () % std::min (b, 3)].out.push_back ({ b, 0 });
  for (int b = 0; b < count; b++)
    {
      block &next = code[b];
      if (int to = b + 1 + dice () % 4; next.out.empty () || dice () % 2)
        next.out.push_back ({ to < count ? to : function_exit, 0 });
      if (has_loops && b > 0 && dice () % 4 == 0)
        next.out.push_back ({ 1 + int (dice () % b), 0 });
      int64_t left = always;
      for (edge &e : next.out)
        left -= e.probability
            = &e == &next.out.back () ? left : left * (1 + dice () % 7) / 8;
      next.needs_frame = b > 0 && dice () % 4 == 0;
      next.can_copy = dice () % 8 != 0;
      next.insns = 1 + dice () % 20;
    }
  return code;
}

// The probability that a call stays within the blocks AMONG to the exit.  Adds
// up in RUNS how often each runs meanwhile.
double
follow_calls (const graph &code, const std::vector<bool> &among,
              std::vector<double> &runs)
{
  std::vector<double> here (code.size ());
  runs = here;
  here[0] = 1;
  double returned = 0;
  for (int step = 0; step < 200; step++)
    {
      std::vector<double> next (code.size ());
      for (size_t b = 0; b < code.size (); b++)
        if (among[b])
          {
            runs[b] += here[b];
            for (const edge &e : code[b].out)
              (e.to == function_exit ? returned : next[e.to])
                  += here[b] * e.probability / always;
          }
      here = next;
    }
  return returned;
}

// Marks B and what it leads to within AMONG.  Returns whether that is the exit.
bool
reach (const graph &code, int b, const std::vector<bool> &among,
       std::vector<bool> &reached)
{
  if (b == function_exit || !among[b] || reached[b])
    return b == function_exit;
  reached[b] = true;
  bool exits = false;
  for (const edge &e : code[b].out)
    exits |= reach (code, e.to, among, reached);
  return exits;
}

void
expect_consistent (const graph &code, const fast_paths &paths)
{
  const std::vector<bool> none (code.size ()), all (code.size (), true);
  std::vector<bool> from_entry = none, is_entry = none, slow = none;
  reach (code, 0, paths.is_fast, from_entry);
  EXPECT_EQ (from_entry, paths.is_fast);
  for (size_t b = 0; b < code.size (); b++)
    for (const edge &e : code[b].out)
      if (paths.is_fast[b] && e.to != function_exit && !paths.is_fast[e.to])
        is_entry[e.to] = true, reach (code, e.to, all, slow);
  std::vector<int> entries;
  int growth = 0;
  for (int b = 0; b < int (code.size ()); b++)
    {
      std::vector<bool> onward = none;
      EXPECT_EQ (reach (code, b, paths.is_fast, onward), paths.is_fast[b]);
      EXPECT_FALSE (paths.is_fast[b] && code[b].needs_frame);
      EXPECT_EQ (paths.is_copied[b], paths.is_fast[b] && slow[b]);
      EXPECT_TRUE (!paths.is_copied[b] || code[b].can_copy);
      growth += paths.is_copied[b] ? code[b].insns : 0;
      growth += is_entry[b] && !entries.empty () ? entry_insns : 0;
      if (is_entry[b])
        entries.push_back (b);
    }
  EXPECT_FALSE (entries.empty ());
  EXPECT_EQ (paths.slow_entries, entries);
  EXPECT_EQ (paths.growth, growth);
}

TEST (FastPaths, CopyTheBlockAfterARareCall)
{
  std::optional<fast_paths> paths
      = choose (detour (always / 8), 100, any_number);
  ASSERT_TRUE (paths);
  EXPECT_EQ (paths->is_fast, std::vector<bool> ({ true, false, true }));
  EXPECT_EQ (paths->is_copied, std::vector<bool> ({ false, false, true }));
  EXPECT_EQ (paths->slow_entries, std::vector{ 1 });
  EXPECT_EQ (paths->probability, always / 8 * 7);
  EXPECT_EQ (paths->growth, 4);
}

TEST (FastPaths, MustBeWorthTheirGrowth)
{
  EXPECT_TRUE (choose (detour (always / 2, 49), 100, any_number));
  EXPECT_FALSE (choose (detour (always / 2, 51), 100, any_number));
}

TEST (FastPaths, NeedAFramelessWayThroughAndACall)
{
  for (int b : { 0, 2 })
    {
      graph code = detour (always / 8);
      code[b].needs_frame = true;
      EXPECT_FALSE (choose (code, plenty, any_number));
    }
  graph code = detour (always / 8);
  code[2].can_copy = false;
  EXPECT_FALSE (choose (code, plenty, any_number));
  code = detour (always / 8);
  code[1].needs_frame = false;
  EXPECT_FALSE (choose (code, plenty, any_number));
}

TEST (FastPaths, LeaveOutALargeBlockThatFewCallsPass)
{
  graph code = detour (always / 8);
  code[2].out = { { 3, always / 64 }, { function_exit, always / 64 * 63 } };
  code.push_back (frameless ({ { function_exit, always } }, 50));
  std::optional<fast_paths> paths = choose (code, 100, any_number);
  ASSERT_TRUE (paths);
  EXPECT_EQ (paths->slow_entries, std::vector ({ 1, 3 }));
}

TEST (FastPaths, AreConsistentOnRandomGraphs)
{
  int chosen = 0;
  for (int seed = 0; seed < seeds; seed++)
    for (int worth : { 30, 100, plenty })
      {
        SCOPED_TRACE (seed);
        graph code = random_graph (seed, seed % 2);
        std::optional<fast_paths> paths = choose (code, worth, any_number);
        if (!paths)
          continue;
        chosen++;
        expect_consistent (code, *paths);
        EXPECT_GT (paths->probability * worth, paths->growth * always);
      }
  EXPECT_GT (chosen, seeds / 2);
}

TEST (FastPaths, HaveTheProbabilitiesOfAWalk)
{
  for (int seed = 0; seed < seeds; seed++)
    {
      SCOPED_TRACE (seed);
      // Both sides follow a loop only so far.
      bool has_loops = seed % 2;
      double error = has_loops ? 0.1 : 0.001;
      graph code = random_graph (seed, has_loops);
      std::optional<fast_paths> paths = choose (code, plenty, any_number);
      if (!paths)
        continue;
      std::vector<double> runs;
      EXPECT_NEAR (double (paths->probability) / always,
                   follow_calls (code, paths->is_fast, runs), error);
      std::vector<int64_t> counted = visits (code, paths->is_fast);
      for (size_t b = 0; b < code.size (); b++)
        EXPECT_NEAR (double (counted[b]) / always, runs[b],
                     error * (1 + runs[b]));
    }
}

} // namespace
} // namespace snug::sched::frames
