#include "sched/planner.h"

#include "sched/basic-orders.h"
#include "sched/cycle-model.h"
#include "sched/greedy.h"
#include "sched/local-search.h"

namespace snug::sched
{

candidate
evaluate (const region &block, const char *name, order sequence)
{
  spill_estimate spills = estimate_spills (block, sequence);
  long cycles = estimate_cycles (block, sequence);
  long cost = spills.cost + cycles * 8 / 16;
  return { name, std::move (sequence), std::move (spills), cycles, cost };
}

plan
plan_best (const region &block, const liveness_settings &settings, long steps)
{
  plan result;
  auto best = [&] () -> const candidate &
    { return result.candidates[result.chosen]; };
  auto consider = [&] (const char *name, order sequence)
    {
      result.candidates.push_back (
          evaluate (block, name, std::move (sequence)));
      if (result.candidates.back ().cost < best ().cost)
        result.chosen = result.candidates.size () - 1;
    };
  consider ("gcc", current_order (block));
  if (best ().spills.cost == 0)
    return result;
  order input = input_order (block);
  consider ("input", input);
  consider ("liveness", liveness_order (block, settings).sequence);
  consider ("sink", sink_starters (block, input));
  consider ("hoist", hoist_killers (block, input));
  consider ("hoist-sink", sink_starters (block, hoist_killers (block, input)));
  consider ("sink-hoist", hoist_killers (block, sink_starters (block, input)));
  consider ("depth-first", depth_first_order (block, input));
  consider ("depth-first-hs",
            sink_starters (block, hoist_killers (block, depth_first_order (
                                                            block, input))));

  random_source random (1);
  int rounds = 8;
  order walk = best ().sequence;
  for (int round = 0; round < rounds && steps > 0; round++)
    {
      std::vector<char> in_memory (block.variables.size ());
      if (round >= 4)
        {
          in_memory = best ().spills.spilled;
          walk = best ().sequence;
          for (char &c : in_memory)
            if (random.below (100) < 30)
              c = false;
        }
      walk = lower_pressure (block, walk, in_memory, steps / rounds, random);
      consider ("search", walk);
    }
  if (result.candidates[0].cost - best ().cost
      < 0 + result.candidates[0].spills.cost * 0 / 100)
    result.chosen = 0;
  return result;
}

} // namespace snug::sched
