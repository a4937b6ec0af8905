#include "sched/order/planner.h"

#include "sched/order/basic-orders.h"
#include "sched/order/copies.h"
#include "sched/order/cycle-model.h"
#include "sched/order/greedy.h"
#include "sched/order/latency-hiding.h"
#include "sched/order/local-search.h"
#include "sched/pressure.h"

#include <algorithm>
#include <tuple>

namespace snug::sched
{
namespace
{

// A predicted gain smaller than this is within the model's error, and any
// change can tip one of the allocator's close decisions the wrong way.
constexpr int min_gain = 40;
// GCC schedules an in-order core with a finer model than ours, so this much of
// a gain in cycles over its order does not count.
constexpr int doubted_percent = 5;

// The search runs in rounds.  Each ends with a look at the full cost model.
constexpr int min_rounds = 4;
constexpr int round_steps_per_node = 25;
// The share of the spilled variables that a round tries to win back.
constexpr int reclaim_percent = 30;

// How far stall filling looks ahead: about a window of a small core.
constexpr int lookahead = 24;
// The spill model is off by a few registers, so several reserves are tried.
constexpr fill_limits careful_fills[]
    = { { 4, lookahead }, { 2, lookahead }, { 1, lookahead } };
// An in-order core finds no independent work by itself, so it is fetched from
// afar.
constexpr fill_limits in_order_fills[] = { { 1, 56 }, { 1, 128 } };
// The other kind hides a few planned spills, if there is enough work nearby.
constexpr int any_spills = -100;
constexpr fill_limits spilling_fills[]
    = { { -2, lookahead }, { -2, 8 }, { any_spills, 4 }, { any_spills, 12 } };

// What a spill costs, in cycles.  It is more than the cycle model charges,
// which knows nothing of store forwarding or code size.  An in-order core also
// waits for the reload.
int
cycles_per_spill (const core &cpu)
{
  return cpu.window > 0 ? 2 : 3;
}

// Most cores hide a copy better than a spill.
constexpr int copy_cost = cost_unit / 4;

class planner
{
public:
  explicit planner (const region &block) : m_block (block)
  {
    consider ("gcc", current_order (block));
  }

  void try_list_schedulers (const liveness_settings &settings);
  void search (long steps);
  void spend_spare_registers ();
  void save_copies ();
  plan finish ();

private:
  const candidate &best () const { return m_plan.candidates[m_plan.chosen]; }
  // The one with the cheapest spills.  Its stalls can still be filled.
  const candidate &least_spilling () const
  {
    return m_plan.candidates[m_least_spilling];
  }
  void consider (const char *name, order sequence);

  const region &m_block;
  plan m_plan;
  size_t m_least_spilling = 0;
};

void
planner::consider (const char *name, order sequence)
{
  std::vector<candidate> &known = m_plan.candidates;
  auto same
      = std::find_if (known.begin (), known.end (), [&] (const candidate &other)
                        { return other.sequence == sequence; });
  candidate next = same == known.end ()
                       ? evaluate (m_block, name, std::move (sequence))
                       : *same;
  next.name = name;
  known.push_back (std::move (next));
  if (known.back ().cost < best ().cost)
    m_plan.chosen = known.size () - 1;
  if (std::tie (known.back ().spills.cost, known.back ().cycles)
      < std::tie (least_spilling ().spills.cost, least_spilling ().cycles))
    m_least_spilling = known.size () - 1;
}

void
planner::try_list_schedulers (const liveness_settings &settings)
{
  order input = input_order (m_block), sunk = sink_starters (m_block, input);
  auto lower = [&] (const order &guide)
    { return sink_starters (m_block, hoist_killers (m_block, guide)); };
  consider ("input", input);
  consider ("liveness", liveness_order (m_block, settings).sequence);
  consider ("sink", sunk);
  consider ("sink-hoist", hoist_killers (m_block, sunk));
  consider ("hoist-sink", lower (input));
  consider ("depth-first", lower (depth_first_order (m_block, input)));
}

// The first rounds lower the pressure as a whole.  The later ones accept most
// of the order with the fewest spills's spills, and make room for the rest.
void
planner::search (long steps)
{
  if (steps <= 0 || least_spilling ().spills.cost == 0)
    return;
  random_source random (1);
  long rounds = std::max<long> (
      min_rounds,
      steps / (long{ round_steps_per_node } * m_block.size () + 1) / 2);
  order walk = least_spilling ().sequence;
  for (long round = 0; round < rounds && least_spilling ().spills.cost > 0;
       round++)
    {
      std::vector<char> in_memory = least_spilling ().spills.loaded_again;
      if (2 * round >= rounds)
        {
          walk = least_spilling ().sequence;
          for (size_t v = 0; v < in_memory.size (); v++)
            in_memory[v] |= least_spilling ().spills.spilled[v]
                            && random.below (100) >= reclaim_percent;
        }
      walk = lower_pressure (m_block, walk, in_memory, steps / rounds, random);
      consider ("search", walk);
    }
}

void
planner::spend_spare_registers ()
{
  candidate base = least_spilling ();
  auto attempt = [&] (const auto &fills)
    {
      for (fill_limits limits : fills)
        consider ("hide-latency",
                  hide_latency (m_block, base, base.spills.spilled, limits));
    };
  attempt (careful_fills);
  if (m_block.cpu.window == 0)
    attempt (in_order_fills);
  else if (m_block.splits)
    attempt (spilling_fills);
}

void
planner::save_copies ()
{
  if (best ().copies > 0)
    consider ("fewer-copies", avoid_copies (m_block, best ()));
}

plan
planner::finish ()
{
  const candidate &own = m_plan.candidates[0];
  long doubted = m_block.cpu.window > 0
                     ? 0
                     : std::clamp (own.cycles - best ().cycles, 0L,
                                   own.cycles * doubted_percent / 100);
  if (own.cost - best ().cost
      < min_gain + doubted / cycles_per_spill (m_block.cpu))
    m_plan.chosen = 0;
  return std::move (m_plan);
}

} // namespace

candidate
evaluate (const region &block, const char *name, order sequence)
{
  order_profile profile (block, std::move (sequence));
  spill_estimate spills = estimate_spills (block, profile);
  long cycles = estimate_cycles (block, profile.sequence, spills.around);
  int copies = count_copies (block, profile);
  long cost = spills.cost + long{ copies } * copy_cost
              + cycles / cycles_per_spill (block.cpu);
  return {
    std::move (profile), name, std::move (spills), copies, cycles, cost
  };
}

plan
plan_best (const region &block, const liveness_settings &settings, long steps)
{
  planner work (block);
  work.try_list_schedulers (settings);
  work.search (steps);
  work.spend_spare_registers ();
  work.save_copies ();
  return work.finish ();
}

std::optional<int>
steps_per_node (std::string_view effort)
{
  // The first keeps the search to a few percent of the compiler's time.
  constexpr int normal_steps = 120, max_steps = 4000;
  if (effort == "fast")
    return 0;
  if (effort == "normal")
    return normal_steps;
  if (effort == "max")
    return max_steps;
  return {};
}

} // namespace snug::sched
