#include "sched/trials/timing.h"
#include "sched/trials/verdict.h"
#include "sched/random.h"

#include <gtest/gtest.h>

namespace snug::sched::trials
{
namespace
{

constexpr int locations = 16;
const core reordering = { 4, 64, { 4, 2, 2 } },
           in_order = { 2, 0, { 2, 1, 1 } };

operation
compute (int to, std::vector<int> from, int latency, pipe unit = integer_pipe)
{
  return { unit, true, false, latency, std::move (from), { to } };
}

double
loop_cycles (std::vector<operation> body, const core &cpu)
{
  return double (time_blocks ({ { std::move (body), 0 } }, cpu, locations)[0])
         / ticks_per_cycle;
}

TEST (timing, a_loop_takes_as_long_as_its_recurrence)
{
  EXPECT_EQ (loop_cycles ({ compute (1, { 0 }, 3), compute (0, { 1 }, 4) },
                          reordering),
             7);
  EXPECT_EQ (
      loop_cycles ({ compute (1, { 0 }, 3), compute (0, { 1 }, 4) }, in_order),
      7);
}

TEST (timing, a_recurrence_can_span_blocks)
{
  std::vector<int64_t> ticks = time_blocks (
      { { { compute (1, { 0 }, 3) }, 1 }, { { compute (0, { 1 }, 4) }, 0 } },
      reordering, locations);
  EXPECT_EQ (ticks[0] + ticks[1], 7 * ticks_per_cycle);
}

TEST (timing, only_a_core_that_reorders_hides_a_load)
{
  std::vector<operation> body
      = { compute (1, { 0 }, 4, memory_pipe), compute (2, { 1 }, 1) };
  EXPECT_EQ (loop_cycles (body, reordering), 0.5);
  EXPECT_EQ (loop_cycles (body, in_order), 4.5);
}

TEST (timing, pipes_limit_the_rate)
{
  EXPECT_EQ (loop_cycles (std::vector (8, compute (1, {}, 1)), reordering), 2);
  EXPECT_EQ (loop_cycles (std::vector (8, compute (1, {}, 1, memory_pipe)),
                          reordering),
             4);
}

TEST (timing, a_full_window_keeps_chains_from_overlapping)
{
  std::vector<operation> body = { compute (1, {}, 4) };
  body.resize (16, compute (1, { 1 }, 4));
  core small = reordering;
  small.window = 4;
  EXPECT_EQ (loop_cycles (body, reordering), 4);
  EXPECT_GT (loop_cycles (body, small), 40);
}

TEST (timing, filling_the_window_is_not_charged_to_every_iteration)
{
  for (int length = 20; length <= 40; length += 4)
    {
      std::vector body (length - 8, compute (2, {}, 1, floating_pipe));
      body.push_back (compute (1, {}, 4, floating_pipe));
      body.resize (length, compute (1, { 1 }, 4, floating_pipe));
      EXPECT_EQ (loop_cycles (body, reordering), length / 2);
    }
}

TEST (timing, a_call_ends_every_wait)
{
  operation call = { {}, true, true, 1, {}, {} };
  EXPECT_EQ (loop_cycles ({ compute (0, { 0 }, 50), call }, in_order), 1);
}

TEST (timing, a_short_chain_overlaps_with_the_caller)
{
  auto cycles = [] (int latency)
    {
      return double (time_blocks ({ { { compute (0, {}, latency) } } },
                                  reordering, locations)[0])
             / ticks_per_cycle;
    };
  EXPECT_EQ (cycles (10), 0.25);
  EXPECT_EQ (cycles (20), 4);
}

TEST (timing, no_block_beats_the_issue_width)
{
  random_source random (1);
  for (int round = 0; round < 200; round++)
    {
      std::vector<timed_block> blocks (1 + random.below (6));
      for (timed_block &block : blocks)
        {
          block.predecessor = random.below (blocks.size () + 1) - 1;
          for (int left = random.below (20); left > 0; left--)
            block.operations.push_back (compute (
                random.below (locations), { random.below (locations) },
                1 + random.below (5), pipe (random.below (pipe_count))));
        }
      for (const core &cpu : { reordering, in_order })
        {
          std::vector<int64_t> ticks = time_blocks (blocks, cpu, locations);
          for (size_t b = 0; b < blocks.size (); b++)
            EXPECT_GE (ticks[b] * cpu.issue_width,
                       int64_t (blocks[b].operations.size ())
                           * ticks_per_cycle);
        }
    }
}

measurement
taking (int64_t ticks, int64_t written_spills = 20)
{
  measurement code;
  code.ticks = ticks;
  code.written.spills = written_spills;
  return code;
}

TEST (verdict, stock_wins_unless_another_is_clearly_cheaper)
{
  measurement stock = taking (100000);
  EXPECT_FALSE (displaces (stock, stock, stock));
  EXPECT_FALSE (displaces (taking (99800), stock, stock));
  EXPECT_TRUE (displaces (taking (98000), stock, stock));
  EXPECT_FALSE (displaces (taking (98000), taking (97000), stock));
}

TEST (verdict, more_spills_need_a_larger_gain)
{
  measurement stock = taking (100000);
  EXPECT_FALSE (displaces (taking (98000, 25), stock, stock));
  EXPECT_TRUE (displaces (taking (90000, 25), stock, stock));
}

TEST (verdict, hidden_instructions_and_frames_still_cost)
{
  measurement stock = taking (100000), longer = stock, deeper = stock;
  longer.executed.instructions = 10;
  deeper.frame_bytes = 640;
  EXPECT_GT (cost_of (longer), cost_of (stock));
  EXPECT_GT (cost_of (deeper), cost_of (stock));
}

TEST (verdict, for_size_only_bytes_count)
{
  measurement stock = taking (100), slower = taking (1000);
  stock.is_for_size = slower.is_for_size = true;
  stock.code_bytes = 100;
  slower.code_bytes = 98;
  EXPECT_TRUE (displaces (slower, stock, stock));
  EXPECT_FALSE (displaces (stock, slower, slower));
}

} // namespace
} // namespace snug::sched::trials
