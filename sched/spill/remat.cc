#include "sched/spill/remat.h"

#include "sched/order/basic-orders.h"

#include <algorithm>
#include <optional>

namespace snug::sched
{
namespace
{

// A result is reused, and not rematerialized, within this many nodes of its
// last use.
constexpr int reuse_distance = 16;
// The most instructions that may stand in for one reload.
constexpr int max_recipe = 5;
// An operand with this many users earns its register, so it may live longer.
constexpr int popular_users = 4;
// What a rematerialized instruction costs, where a spill costs cost_unit.
constexpr int remat_cost = 8;
// The same, hopefully, before it is known which remats can share their parts.
constexpr int shared_remat_cost = 2;
// How far above its user a remat may go to find an open place.
constexpr int max_lead = 8;
constexpr int impossible = 1000;

class remat_planner
{
public:
  remat_planner (const region &block, const remat_permissions &allowed,
                 const spill_estimate &spills, bool eager,
                 bool reloads_operands);
  remat_plan run ();

private:
  int open_place (int user) const;
  bool is_at_hand (int v, int place) const;
  int recipe_size (int v, int place, int depth) const;
  bool should_rematerialize (int v) const;
  int make_available (int v, int place);

  const region &m_block;
  const remat_permissions &m_allowed;
  const spill_estimate &m_spills;
  bool m_eager;
  // May a remat read an operand that is itself spilled?
  bool m_reloads_operands;
  std::vector<int> m_overwritten_at;

  // For each value, its latest remat (or -1) and where that was last used.
  struct instance
  {
    int remat = -1;
    int last_use = 0;
  };
  std::vector<instance> m_latest;
  remat_plan m_plan;
};

remat_planner::remat_planner (const region &block,
                              const remat_permissions &allowed,
                              const spill_estimate &spills, bool eager,
                              bool reloads_operands)
    : m_block (block), m_allowed (allowed), m_spills (spills), m_eager (eager),
      m_reloads_operands (reloads_operands),
      m_overwritten_at (next_writes (block)), m_latest (block.values.size ())
{
}

int
remat_planner::open_place (int user) const
{
  for (int place = user; place >= 0 && place >= user - max_lead; place--)
    if (m_allowed.open_before[place])
      return place;
  return -1;
}

// Will value V be in a register just before PLACE?
bool
remat_planner::is_at_hand (int v, int place) const
{
  const value &item = m_block.values[v];
  if (m_block.variables[item.variable].kind == variable::fixed
      || m_overwritten_at[v] < place)
    return false;
  if (m_eager || m_block.variables[item.variable].kind == variable::constant)
    return true;
  // One reload of it can replace the stores and reloads of several results.
  auto has_spilled_result = [&] (int n)
    {
      const std::vector<int> &results = m_block.nodes[n].defs;
      return m_allowed.rematerializable[n] && !results.empty ()
             && m_spills.spilled[m_block.values[results[0]].variable];
    };
  if (m_reloads_operands
      && std::count_if (item.users.begin (), item.users.end (),
                        has_spilled_result)
             >= 2)
    return true;
  return !m_spills.spilled[item.variable]
         && (item.live_out || item.users.back () >= place
             || static_cast<int> (item.users.size ()) >= popular_users);
}

int
remat_planner::recipe_size (int v, int place, int depth) const
{
  int def = m_block.values[v].def;
  if (def < 0 || def >= place || !m_allowed.rematerializable[def]
      || depth >= max_recipe)
    return impossible;
  int size = 1;
  for (int operand : m_block.nodes[def].uses)
    if (size <= max_recipe && !is_at_hand (operand, place))
      size += recipe_size (operand, place, depth + 1);
  return size;
}

bool
remat_planner::should_rematerialize (int v) const
{
  const value &item = m_block.values[v];
  if (item.def < 0 || item.live_out
      || m_block.variables[item.variable].kind == variable::fixed)
    return false;
  if (!m_eager
      && (!m_spills.spilled[item.variable]
          || m_block.variables[item.variable].kind == variable::constant))
    return false;
  int gain = cost_unit, previous = item.def;
  for (int user : item.users)
    {
      // A node that also writes the variable cannot read another one instead.
      if (user == m_overwritten_at[v])
        return false;
      if (m_eager || user - previous > reuse_distance)
        {
          int size = recipe_size (v, open_place (user), 0);
          if (size > max_recipe)
            return false;
          gain += cost_unit - size * shared_remat_cost;
        }
      previous = user;
    }
  return m_eager || gain > 0;
}

// Returns a remat that holds V just before PLACE.
int
remat_planner::make_available (int v, int place)
{
  if (m_latest[v].remat < 0 || place - m_latest[v].last_use > reuse_distance)
    {
      remat copy = { m_block.values[v].def, place, {} };
      for (int operand : m_block.nodes[copy.original].uses)
        if (!is_at_hand (operand, place))
          copy.operands.push_back (
              { operand, make_available (operand, place) });
      m_latest[v].remat = static_cast<int> (m_plan.remats.size ());
      m_plan.remats.push_back (std::move (copy));
    }
  m_latest[v].last_use = place;
  return m_latest[v].remat;
}

remat_plan
remat_planner::run ()
{
  // For each value to rematerialize, the last node that touched it; otherwise
  // -1.
  std::vector<int> previous (m_block.values.size (), -1);
  for (int v = 0; v < static_cast<int> (previous.size ()); v++)
    if (should_rematerialize (v))
      previous[v] = m_block.values[v].def;

  m_plan.operands.resize (m_block.nodes.size ());
  std::vector<int> serving (m_block.values.size (), -1);
  for (int n = 0; n < m_block.size (); n++)
    for (int v : m_block.nodes[n].uses)
      if (previous[v] >= 0)
        {
          if (m_eager || n - previous[v] > reuse_distance)
            serving[v] = make_available (v, open_place (n));
          if (serving[v] >= 0)
            m_plan.operands[n].push_back ({ v, serving[v] });
          previous[v] = n;
        }
  return std::move (m_plan);
}

// BLOCK as PLAN would leave it, without edges.
region
with_remats (const region &block, const remat_plan &plan)
{
  region result;
  result.banks = block.banks;
  result.cpu = block.cpu;
  result.splits = block.splits;
  result.variables = block.variables;
  for (const value &item : block.values)
    {
      value &copy = result.values.emplace_back ();
      copy.variable = item.variable;
      copy.live_out = item.live_out;
    }
  int first_new = static_cast<int> (block.values.size ());
  auto add_node = [&] (const node &source,
                       const std::vector<substitution> &operands) -> node &
    {
      node &copy = result.nodes.emplace_back ();
      copy.kind = source.kind;
      copy.defs = source.defs;
      copy.uses = source.uses;
      for (const substitution &change : operands)
        std::replace (copy.uses.begin (), copy.uses.end (), change.value,
                      first_new + change.remat);
      return copy;
    };

  auto next = plan.remats.begin ();
  for (int n = 0; n < block.size (); n++)
    {
      for (; next != plan.remats.end () && next->before == n; ++next)
        {
          int &defined
              = add_node (block.nodes[next->original], next->operands).defs[0];
          result.variables.push_back (
              { block.values[defined].bank, block.values[defined].width });
          defined = static_cast<int> (result.values.size ());
          result.values.emplace_back ().variable
              = static_cast<int> (result.variables.size ()) - 1;
        }
      add_node (block.nodes[n], plan.operands[n]);
    }
  result.link ();
  return result;
}

} // namespace

remat_plan
plan_remats (const region &block, const order_profile &profile,
             const spill_estimate &before, const remat_permissions &allowed,
             bool eager)
{
  remat_plan best
      = { {}, std::vector<std::vector<substitution>> (block.nodes.size ()) };
  std::optional<long> least;
  for (bool reloads_operands : { false, true })
    {
      remat_plan plan
          = remat_planner (block, allowed, before, eager, reloads_operands)
                .run ();
      if (plan.remats.empty ())
        continue;
      if (!least)
        least = estimate_spills (block, profile).cost - cost_unit;
      region changed = with_remats (block, plan);
      spill_estimate after
          = estimate_spills (changed, { changed, current_order (changed) });
      // An original that nothing reads any more is deleted.
      long added = static_cast<long> (plan.remats.size ());
      for (size_t v = 0; v < block.values.size (); v++)
        added -= changed.values[v].users.empty ()
                 && !block.values[v].users.empty ()
                 && !block.values[v].live_out;
      if (eager || after.cost + added * remat_cost < *least)
        {
          least = after.cost + added * remat_cost;
          best = std::move (plan);
          best.spills = after.instructions;
        }
    }
  return best;
}

} // namespace snug::sched
