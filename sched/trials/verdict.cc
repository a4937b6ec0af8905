#include "sched/trials/verdict.h"

#include "sched/pipeline.h"

namespace snug::sched::trials
{
namespace
{

// The model knows nothing of caches, decoders or wrong predictions, which make
// even an instruction that it hides cost something.  Counts also stay true when
// the estimated path is wrong, far more than stalls do.
constexpr int instruction_ticks = ticks_per_cycle / 2;
constexpr int spill_ticks = ticks_per_cycle / 2;
// Each line of a frame has to be in the cache.
constexpr int frame_bytes_per_cycle = 64;

// A gain of less than one part in so many is within the model's error.
constexpr int margin_over_stock = 100, margin_over_others = 400;
// More spills in the rest of the function matter if its counts are wrong.
constexpr int margin_with_more_spills = 25;

// One executed instruction in so many is a spill.  With fewer,
// removing them all would barely reach the margin.
constexpr int notable_spill_rate = 100;

bool
is_below (int64_t cost, int64_t other, int margin)
{
  return cost < other - other / margin;
}

bool
spills_clearly_more (const measurement &code, const measurement &stock)
{
  constexpr int few = 2, small_share = 20;
  int64_t extra = code.written.spills - stock.written.spills;
  return extra > few && extra * small_share > stock.written.spills;
}

bool
spills_more_often (const measurement &code, int rate)
{
  const tally &counts = code.is_for_size ? code.written : code.executed;
  return counts.spills * rate > counts.instructions;
}

} // namespace

int64_t
cost_of (const measurement &code)
{
  if (code.is_for_size)
    return code.code_bytes;
  return code.ticks + instruction_ticks * code.executed.instructions
         + spill_ticks * code.executed.spills
         + code.calls * ticks_per_cycle
               * (code.frame_bytes / frame_bytes_per_cycle);
}

bool
displaces (const measurement &code, const measurement &best,
           const measurement &stock)
{
  int64_t cost = cost_of (code);
  if (code.is_for_size)
    return cost < cost_of (best);
  return is_below (cost, cost_of (best), margin_over_others)
         && is_below (cost, cost_of (stock),
                      spills_clearly_more (code, stock)
                          ? margin_with_more_spills
                          : margin_over_stock);
}

bool
spills_matter (const measurement &code)
{
  return spills_more_often (code, notable_spill_rate);
}

} // namespace snug::sched::trials
