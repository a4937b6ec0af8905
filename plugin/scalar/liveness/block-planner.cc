#include "plugin/scalar/liveness/block-planner.h"

#include "plugin/rtl/changes.h"
#include "sched/order/basic-orders.h"
#include "sched/region-text.h"

namespace snug::liveness
{
namespace
{

sched::liveness_settings
chosen_settings ()
{
  const options &chosen = get_options ();
  sched::liveness_settings settings;
  settings.hard_register_bias = chosen.hard_register_bias;
  settings.liveness_rule = chosen.liveness_rule;
  settings.fp_priority = chosen.fp_priority;
  settings.stores_group = chosen.stores_group;
  settings.reduce_latency = chosen.reduce_latency;
  settings.preserved_latency = chosen.preserved_latency;
  settings.distance = chosen.distance;
  settings.subsumed = chosen.subsumed;
  settings.high_set = chosen.high_set;
  settings.top_cycles = chosen.top_cycles;
  settings.tiny_region = chosen.tiny_region;
  return settings;
}

sched::plan
plan_with (const sched::region &graph, const char *name, sched::order sequence)
{
  return { { sched::evaluate (graph, "gcc", sched::current_order (graph)),
             sched::evaluate (graph, name, std::move (sequence)) },
           1 };
}

sched::plan
make_plan (const sched::region &graph, basic_block bb, long steps)
{
  const options &chosen = get_options ();
  if (stressing ())
    {
      sched::random_source random ((uint64_t{ 1 } << 32) * chosen.stress
                                   + bb->index);
      return plan_with (graph, "random", sched::random_order (graph, random));
    }
  if (chosen.strategy == "input")
    return plan_with (graph, "input", sched::input_order (graph));
  if (chosen.strategy == "best")
    return sched::plan_best (graph, chosen_settings (), steps);

  sched::explained_order result
      = sched::liveness_order (graph, chosen_settings ());
  if (dump_file)
    for (auto n = result.sequence.rbegin (); n != result.sequence.rend (); ++n)
      trace ("  pick insn %d: %s", graph.nodes[*n].id,
             sched::name_of (result.reasons[*n]));
  return plan_with (graph, "liveness", std::move (result.sequence));
}

// snug-compare draws its charts from these lines.
void
dump_pressure (const sched::region &graph, basic_block bb, const char *when,
               const sched::order_profile &profile)
{
  for (size_t b = 0; b < graph.banks.size (); b++)
    {
      std::string levels;
      for (const sched::pressure &point : profile.levels)
        levels += " " + std::to_string (point[b]);
      trace ("pressure bb %d %s limit %d %s:%s", bb->index,
             graph.banks[b].name.c_str (), graph.banks[b].registers, when,
             levels.c_str ());
    }
}

} // namespace

// The hottest blocks take up to twice their share, until nothing is left.
block_planner::block_planner (std::vector<basic_block> blocks)
{
  std::stable_sort (blocks.begin (), blocks.end (),
                    [] (basic_block a, basic_block b)
                      { return frequency_of (a) > frequency_of (b); });
  long per_insn = *sched::steps_per_node (get_options ().effort), left = 0;
  for (basic_block bb : blocks)
    left += m_steps[bb->index] = per_insn * insns_of (bb).size ();
  for (basic_block bb : blocks)
    {
      long &steps = m_steps[bb->index];
      steps = std::min (left, 2 * steps);
      left -= steps;
    }
}

sched::order
block_planner::choose (const sched::region &graph, basic_block bb)
{
  trace ("bb %d: %d nodes, frequency %d", bb->index, graph.size (),
         graph.frequency);
  if (dump_file && get_options ().dump_regions)
    fputs (sched::write_region (graph).c_str (), dump_file);
  sched::plan plan = make_plan (graph, bb, m_steps.at (bb->index));
  for (const sched::candidate &item : plan.candidates)
    trace ("  candidate %s: %d spills, %ld cycles, cost %ld, %d copies",
           item.name, item.spills.instructions, item.cycles / sched::cost_unit,
           item.cost, item.copies);

  const sched::candidate &before = plan.candidates[0],
                         &after = plan.candidates[plan.chosen];
  bool is_new = after.sequence != before.sequence;
  if (!is_new)
    trace ("  declined: no other order is clearly cheaper");
  trace ("  bb %d takes order %s: %d spills predicted", bb->index,
         (is_new ? after : before).name, after.spills.instructions);
  m_choices[bb->index] = { { before.peak, before.spills.instructions },
                           { after.peak, after.spills.instructions } };
  if (is_new && dump_file && (dump_flags & TDF_DETAILS))
    {
      dump_pressure (graph, bb, "before", before);
      dump_pressure (graph, bb, "after", after);
    }
  return after.sequence;
}

void
block_planner::report (const std::vector<sched::bank> &banks,
                       const std::set<int> &reordered) const
{
  forecast before, after;
  auto add = [] (forecast &total, const forecast &part)
    {
      total = { sched::peak_of ({ total.peak, part.peak }),
                total.spills + part.spills };
    };
  for (const auto &[index, choice] : m_choices)
    {
      add (before, choice.first);
      add (after, reordered.count (index) ? choice.second : choice.first);
    }
  int changed = reordered.size ();
  if (changed == 0)
    return report_missed (nullptr,
                          "keeps the order of %s: no other is clearly cheaper",
                          current_function_name ());
  std::string peaks;
  for (size_t b = 0; b < banks.size (); b++)
    if (before.peak[b] > 0)
      peaks += " " + banks[b].name + " " + std::to_string (before.peak[b])
               + " -> " + std::to_string (after.peak[b]) + ",";
  report_change (nullptr, "reordered %d block%s of %s", changed,
                 changed == 1 ? "" : "s", current_function_name ());
  trace ("  peak pressure%s predicted spills %d -> %d", peaks.c_str (),
         before.spills, after.spills);
  statistics_counter_event (cfun, "blocks reordered", changed);
}

} // namespace snug::liveness
