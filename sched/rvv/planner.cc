#include "sched/rvv/planner.h"

#include "sched/rvv/renamer.h"
#include "sched/rvv/reorderer.h"

#include <list>

namespace snug::sched::rvv
{
namespace
{

// A round gets one share of the effort: loops have two rounds, other code one.
constexpr int loop_shares = 2, straight_line_shares = 8;
// Shorter loops have fewer orders, and each try costs more in longer ones.
constexpr int typical_loop = 32;
// A short loop that the first round did not improve has little left to try.
constexpr int short_loop = typical_loop / 2;
// The first round's list schedule avoids stalls, the second's favours chains.
constexpr int stalls_first = 16, chains_first = 2;
// Each trial simulates the whole region, so compile time limits them.
constexpr int chain_trials = 24;

// The order of CHANGE must be valid.
void
finish_order (const region &code, plan &change)
{
  [[maybe_unused]] bool is_valid
      = drop_unused_vsetvls (code, std::vector (change.order), change.order);
  assert (is_valid);
}

class planner
{
public:
  planner (const region &code, const planner_settings &settings);

  std::optional<proposal> reorder_and_rename () const;
  std::optional<proposal> rename_only () const;

private:
  // A pipeline, with one set of assumptions.
  struct criterion
  {
    const simulator *model;
    bool agnostic_reads;
    simulator::cycle_counts before;
    // Is a gain on it a reason for a new order?
    bool wants_order;
  };

  void break_false_reads (plan &change) const;
  std::optional<proposal> weigh (plan change, bool reordered) const;

  const region &m_code;
  planner_settings m_settings;
  std::list<simulator> m_models;
  // One for each in-order pipeline.
  std::vector<const simulator *> m_best_cases, m_worst_cases;
  const simulator *m_scoreboard = nullptr;
  // The one that false reads hurt most: out of order, if there is one.
  const simulator *m_most_exposed = nullptr;
  std::vector<criterion> m_criteria;
  bool m_has_false_reads = false;
};

planner::planner (const region &code, const planner_settings &settings)
    : m_code (code), m_settings (settings)
{
  for (const op &next : code.ops)
    m_has_false_reads |= next.has_false_read (settings.agnostic_reads);

  auto add_model = [&] (const pipeline &pipe, issue_model view)
    {
      return &m_models.emplace_back (code, pipe, settings.target->merge_stage,
                                     view);
    };
  plan unchanged (code);
  auto as_it_is = [&] (const simulator *model, bool reads)
    { return model->measure (unchanged.order, unchanged, reads); };
  for (const pipeline *pipe : settings.target->pipelines)
    if (pipe->in_order)
      {
        // A new order must hold up in its worst case against the old in its
        // best, and without the assumption that agnostic instructions read.
        m_best_cases.push_back (add_model (*pipe, issue_model::best_case));
        m_worst_cases.push_back (add_model (*pipe, issue_model::worst_case));
        m_criteria.push_back ({ m_worst_cases.back (), false,
                                as_it_is (m_best_cases.back (), false), true });
        if (!m_scoreboard)
          m_scoreboard = add_model (*pipe, issue_model::scoreboard);
      }
    else
      m_most_exposed = add_model (*pipe, issue_model::scoreboard);
  for (const simulator *model : { m_scoreboard, m_most_exposed })
    if (model)
      m_criteria.push_back ({ model, settings.agnostic_reads,
                              as_it_is (model, settings.agnostic_reads),
                              false });
  if (!m_most_exposed)
    m_most_exposed = m_scoreboard;
}

// Chooses the final registers for the order of CHANGE.
void
planner::break_false_reads (plan &change) const
{
  renamer names (m_code, change);
  if (!m_has_false_reads)
    return names.restore ();
  names.spread ();
  if (m_code.in_loop)
    names.shorten_chains (*m_most_exposed, m_settings.agnostic_reads,
                          chain_trials);
}

// A plan must win by some criterion, and lose by none.
std::optional<proposal>
planner::weigh (plan change, bool reordered) const
{
  finish_order (m_code, change);
  auto cycles = [&] (const simulator::cycle_counts &time)
    { return m_code.in_loop ? time.repeated / simulator::passes : time.once; };
  // Part of a loop can lose a cycle by how it pairs up with its neighbours.
  int margin = reordered && m_code.in_loop && !m_code.is_loop;
  std::string gain;
  for (const criterion &next : m_criteria)
    {
      // They would charge an unchanged order for their worst case.
      if (next.wants_order && !reordered)
        continue;
      simulator::cycle_counts after
          = next.model->measure (change.order, change, next.agnostic_reads);
      // What surrounds part of a loop is not known, so all measures count.
      if ((m_code.in_loop && after.repeated > next.before.repeated)
          || (!m_code.is_loop && after.once > next.before.once)
          || after.behind_stall > next.before.behind_stall)
        return {};
      if (gain.empty () && next.wants_order == reordered
          && cycles (after) + margin < cycles (next.before))
        {
          gain = next.model->pipe ().name;
          std::replace (gain.begin (), gain.end (), '_', '-');
          gain = std::to_string (cycles (next.before)) + " to "
                 + std::to_string (cycles (after)) + " modelled cycles on "
                 + gain
                 + (next.agnostic_reads ? ", if agnostic writes read" : "");
        }
    }
  if (gain.empty ())
    return {};
  return proposal{ std::move (change), gain };
}

// A faster order with its registers, if one is found.
std::optional<proposal>
planner::reorder_and_rename () const
{
  plan change (m_code);
  reorderer search (m_code, change, m_worst_cases, m_best_cases, m_scoreboard);
  if (m_settings.effort == 0 || search.is_optimal ())
    return {};

  // Registers that are far apart leave the order free, and a new order frees
  // other registers.
  random_source random (1);
  int size = m_code.ops.size ();
  int moves
      = m_settings.effort * std::min (size, typical_loop * typical_loop / size)
        / typical_loop / (m_code.in_loop ? loop_shares : straight_line_shares);
  for (int patience : { stalls_first, chains_first })
    {
      renamer (m_code, change).spread ();
      search.find_dependences ();
      search.try_list_schedule (patience);
      for (int i = 0; i < moves; i++)
        search.try_move (random);
      if (!m_code.in_loop || (!search.has_gained () && size < short_loop))
        break;
    }
  if (!search.has_gained ())
    return {};
  break_false_reads (change);
  return weigh (std::move (change), true);
}

// Faster registers for the old order, if any are found.
std::optional<proposal>
planner::rename_only () const
{
  if (!m_has_false_reads)
    return {};
  plan change (m_code);
  break_false_reads (change);
  return weigh (std::move (change), false);
}

} // namespace

std::optional<proposal>
propose (const region &code, const planner_settings &settings)
{
  planner attempts (code, settings);
  std::optional<proposal> result = attempts.reorder_and_rename ();
  return result ? result : attempts.rename_only ();
}

std::optional<proposal>
propose_fewer_copies (const region &code)
{
  if (std::none_of (code.ops.begin (), code.ops.end (),
                    [] (const op &next) { return next.is_copy; }))
    return {};
  plan change (code);
  renamer (code, change).join_copies ();
  auto is_needless = [&] (int index)
    {
      const op &next = code.ops[index];
      return next.is_copy
             && change.reg (code.values[next.reads[0].value])
                    == change.reg (code.values[next.writes[0]]);
    };
  std::vector<int> &order = change.order;
  order.erase (std::remove_if (order.begin (), order.end (), is_needless),
               order.end ());
  size_t removed = code.ops.size () - order.size ();
  if (removed == 0)
    return {};
  return proposal{ change, "copies removed: " + std::to_string (removed) };
}

proposal
propose_at_random (const region &code, uint64_t seed)
{
  random_source random (seed);
  plan change (code);
  reorderer search (code, change);
  // New registers free the order, and a new order frees registers.
  constexpr int rounds = 3, moves_per_op = 2;
  for (int round = 0; round < rounds; round++)
    {
      renamer (code, change).scramble (random);
      search.find_dependences ();
      for (size_t i = 0; i < moves_per_op * code.ops.size (); i++)
        search.try_move (random);
    }
  finish_order (code, change);
  return { change, "stress" };
}

} // namespace snug::sched::rvv
