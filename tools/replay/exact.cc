// Branch and bound from the top down.  A set of placed nodes that was reached
// before at no greater cost is not explored again.

#include "tools/replay/exact.h"

#include "sched/pressure.h"

#include <algorithm>
#include <cstdint>
#include <unordered_map>

namespace snug::sched
{
namespace
{

using node_set = uint64_t;

node_set
only (int n)
{
  return node_set{ 1 } << n;
}

// The pressure from the values for which KEEP holds.
template <typename Filter>
pressure
pressure_from (const region &block, Filter keep)
{
  pressure level{};
  for (const value &item : block.values)
    if (keep (item))
      level[item.bank] += item.width;
  return level;
}

pressure
entry_pressure (const region &block)
{
  return pressure_from (block, [] (const value &item) { return item.def < 0; });
}

// For each node, the least excess that the point after it can have.
std::vector<long>
node_bounds (const region &block)
{
  pressure through = pressure_from (
      block, [] (const value &item) { return item.def < 0 && item.live_out; });
  std::vector<long> bounds;
  for (const node &item : block.nodes)
    {
      pressure level = through;
      for (int v : item.defs)
        level[block.values[v].bank] += block.values[v].width;
      bounds.push_back (excess_at (block, with_clobbers (block, item, level)));
    }
  return bounds;
}

class solver
{
public:
  solver (const region &block, exact_result &best, long steps);
  // Returns false if the steps ran out.
  bool run ();

private:
  void explore (node_set placed, const pressure &live, long excess,
                long still_due);

  const region &m_block;
  exact_result &m_best;
  long m_steps;
  // The known order, which is tried first.
  order m_preference;
  order m_path;
  std::vector<node_set> m_preds, m_users;
  std::vector<long> m_bounds;
  // Only looked up, never walked.
  std::unordered_map<node_set, long> m_cheapest;
};

solver::solver (const region &block, exact_result &best, long steps)
    : m_block (block), m_best (best), m_steps (steps),
      m_preference (best.sequence), m_preds (block.nodes.size ()),
      m_users (block.values.size ()), m_bounds (node_bounds (block))
{
  for (int n = 0; n < block.size (); n++)
    {
      for (const edge &pred : block.nodes[n].preds)
        m_preds[n] |= only (pred.node);
      for (int v : block.nodes[n].uses)
        m_users[v] |= only (n);
    }
}

// STILL_DUE is a lower bound on the excess at the points below PLACED.
void
solver::explore (node_set placed, const pressure &live, long excess,
                 long still_due)
{
  if (excess + still_due >= m_best.excess)
    return;
  if (m_path.size () == m_preference.size ())
    {
      m_best.sequence = m_path;
      m_best.excess = excess;
      return;
    }
  auto [seen, is_new] = m_cheapest.try_emplace (placed, excess);
  if (!is_new && seen->second <= excess)
    return;
  seen->second = excess;

  for (int n : m_preference)
    {
      if ((placed & only (n)) || (m_preds[n] & ~placed))
        continue;
      if (--m_steps < 0)
        return;
      const node &item = m_block.nodes[n];
      node_set with_node = placed | only (n);
      pressure after = live;
      for (int v : item.uses)
        if (const value &used = m_block.values[v];
            !used.live_out && !(m_users[v] & ~with_node))
          after[used.bank] -= used.width;
      pressure at_point = after;
      for (int v : item.defs)
        {
          const value &result = m_block.values[v];
          at_point[result.bank] += result.width;
          if (result.live_out || m_users[v])
            after[result.bank] += result.width;
        }
      m_path.push_back (n);
      explore (
          with_node, after,
          excess + excess_at (m_block, with_clobbers (m_block, item, at_point)),
          still_due - m_bounds[n]);
      m_path.pop_back ();
    }
}

bool
solver::run ()
{
  long at_entry = excess_at (m_block, entry_pressure (m_block));
  pressure live = pressure_from (
      m_block, [] (const value &item)
        { return item.def < 0 && (item.live_out || !item.users.empty ()); });
  explore (0, live, at_entry, excess_lower_bound (m_block) - at_entry);
  return m_steps >= 0;
}

} // namespace

long
excess_lower_bound (const region &block)
{
  long total = excess_at (block, entry_pressure (block));
  for (long bound : node_bounds (block))
    total += bound;
  return total;
}

exact_result
solve_exactly (const region &block, const order &known, long steps)
{
  exact_result best = { known, total_excess (block, known), false };
  best.optimal = best.excess == excess_lower_bound (block)
                 || (block.size () <= max_exact_nodes
                     && solver (block, best, steps).run ());
  return best;
}

long
excess_at (const region &block, const pressure &level)
{
  long total = 0;
  for (size_t b = 0; b < block.banks.size (); b++)
    total += std::max (0, level[b] - block.banks[b].usable ());
  return total;
}

long
total_excess (const region &block, const order &sequence)
{
  long total = 0;
  for (const pressure &point : order_profile (block, sequence).levels)
    total += excess_at (block, point);
  return total;
}

} // namespace snug::sched
