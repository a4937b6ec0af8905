#include "sched/order/liveness-strategy.h"

#include "sched/order/basic-orders.h"
#include "sched/pressure.h"
#include "sched/order/ready-list.h"

#include <algorithm>

namespace snug::sched
{
namespace
{

// LLVM's thresholds.
constexpr int min_tracked_nodes = 8;
constexpr int min_stores_in_group = 8;
constexpr int wide_graph_ratio = 3;

constexpr size_t ready_capacity = 64;

int
critical_path (const region &block)
{
  int longest = 0;
  for (const node &item : block.nodes)
    longest = std::max (longest, item.height);
  return longest;
}

int
count_data_edges (const std::vector<edge> &edges)
{
  return static_cast<int> (std::count_if (edges.begin (), edges.end (),
                                          [] (const edge &link)
                                            { return link.data; }));
}

// Do most nodes lie on unbranched chains of results?
bool
is_data_sequences (const region &block)
{
  int chained = 0;
  for (const node &item : block.nodes)
    {
      int inputs = count_data_edges (item.preds),
          outputs = count_data_edges (item.succs);
      chained += inputs <= 1 && outputs <= 1 && inputs + outputs > 0;
    }
  return 2 * chained > block.size ();
}

// Is this a loop whose iterations the core cannot overlap enough to hide the
// critical path?
bool
is_latency_bound_loop (const region &block)
{
  return block.loops
         && critical_path (block) * block.cpu.issue_width
                > std::max (block.cpu.window, block.size ());
}

bool
wants_latency_reduction (const region &block)
{
  if (block.size () >= wide_graph_ratio * std::max (critical_path (block), 1))
    return false;
  return is_data_sequences (block) || is_latency_bound_loop (block);
}

// Marks the run of stores that ends INPUT, if each is the only user of a value.
std::vector<char>
find_stores_group (const region &block, const order &input)
{
  auto ends_a_value = [&] (const node &item)
    {
      return item.kind == node::store
             && std::any_of (item.uses.begin (), item.uses.end (),
                             [&] (int v)
                               {
                                 const value &stored = block.values[v];
                                 return stored.def >= 0 && !stored.live_out
                                        && stored.users.size () == 1;
                               });
    };
  // The block's branch, and whatever steps its counters, come after the group.
  auto first = std::find_if (input.rbegin (), input.rend (), [&] (int n)
                               { return block.nodes[n].kind == node::store; });
  auto end = std::find_if_not (first, input.rend (), [&] (int n)
                                 { return ends_a_value (block.nodes[n]); });
  std::vector<char> member (input.size ());
  if (end - first >= min_stores_in_group)
    std::for_each (first, end, [&] (int n) { member[n] = true; });
  return member;
}

std::vector<char>
find_highest (const region &block, order nodes, int count)
{
  auto end = nodes.begin () + std::min (count, block.size ());
  std::stable_sort (
      nodes.begin (), nodes.end (), [&] (int a, int b)
        { return block.nodes[a].height > block.nodes[b].height; });
  std::vector<char> member (nodes.size ());
  std::for_each (nodes.begin (), end, [&] (int n) { member[n] = true; });
  return member;
}

class liveness_scheduler
{
public:
  liveness_scheduler (const region &block, const liveness_settings &settings);
  explained_order run ();

private:
  // One entry for each reason from hard_register on.  The lowest goes next.
  using score = std::array<int, 5>;

  bool starts_a_value (const node &item) const;
  bool is_subsumed (const node &item) const;
  bool has_room_at_top (const node &item) const;
  bool should_place_low (int n) const;
  score score_of (int n, int remaining_latency) const;
  std::pair<int, pick_reason> pick () const;

  const region &m_block;
  const liveness_settings &m_settings;
  order m_input;
  ready_list m_ready;
  pressure_tracker m_live;
  bool m_use_liveness;
  bool m_reduce_latency;
  std::vector<char> m_in_stores_group, m_in_high_set;
  bool m_stores_group_begun = false;
  int m_nodes_left;
  int m_scheduled_latency = 0;
};

liveness_scheduler::liveness_scheduler (const region &block,
                                        const liveness_settings &settings)
    : m_block (block), m_settings (settings), m_input (input_order (block)),
      m_ready (block, m_input, ready_capacity), m_live (block),
      m_use_liveness (settings.liveness_rule
                      && block.size () >= min_tracked_nodes
                      && block.size () > settings.tiny_region),
      m_reduce_latency (settings.reduce_latency
                        && wants_latency_reduction (block)),
      m_in_stores_group (find_stores_group (block, m_input)),
      m_in_high_set (
          settings.high_set
              ? find_highest (block, m_input,
                              settings.top_cycles * block.cpu.issue_width)
              : std::vector<char> (m_input.size ())),
      m_nodes_left (block.size ())
{
}

// An update in place starts nothing: its variable is live above it too.
bool
liveness_scheduler::starts_a_value (const node &item) const
{
  if (item.defs.empty () || !m_live.is_live (item.defs[0]))
    return false;
  int result = m_block.values[item.defs[0]].variable;
  return std::none_of (item.uses.begin (), item.uses.end (), [&] (int v)
                         { return m_block.values[v].variable == result; });
}

// Would the node's latency hide behind what its nearest user waits for anyway?
bool
liveness_scheduler::is_subsumed (const node &item) const
{
  int nearest = -1;
  for (const edge &succ : item.succs)
    if (succ.data && (nearest < 0 || m_block.nodes[succ.node].depth < nearest))
      nearest = m_block.nodes[succ.node].depth;
  return m_nodes_left / m_block.cpu.issue_width + item.latency < nearest;
}

bool
liveness_scheduler::has_room_at_top (const node &item) const
{
  int margin
      = m_block.cpu.issue_width * (m_settings.top_cycles + item.latency - 1);
  if (m_settings.distance && m_nodes_left > margin)
    return true;
  if (m_settings.subsumed && is_subsumed (item))
    return true;
  // With no other form, the high set alone guards the top.
  return m_settings.high_set && !m_settings.distance && !m_settings.subsumed;
}

bool
liveness_scheduler::should_place_low (int n) const
{
  const node &item = m_block.nodes[n];
  if (!m_use_liveness || m_in_high_set[n] || !starts_a_value (item))
    return false;
  auto is_floating
      = [&] (int v) { return m_block.banks[m_block.values[v].bank].floating; };
  bool wakes_any = false, wakes_floating = false;
  for (int v : item.uses)
    if (!m_live.is_live (v))
      {
        wakes_any = true;
        wakes_floating |= is_floating (v);
      }
  bool wakes_rival = m_settings.fp_priority && is_floating (item.defs[0])
                         ? wakes_floating
                         : wakes_any;
  if (m_settings.preserved_latency && !wakes_rival
      && item.height <= m_scheduled_latency)
    return true;
  return !wakes_any && has_room_at_top (item);
}

liveness_scheduler::score
liveness_scheduler::score_of (int n, int remaining_latency) const
{
  const node &item = m_block.nodes[n];
  int bias = 0;
  if (m_settings.hard_register_bias)
    bias = (item.kind == node::from_hard_register)
           - (item.kind == node::to_hard_register);
  bool pushed_up
      = m_settings.stores_group && m_stores_group_begun && m_in_stores_group[n];
  // Delaying a node on the critical path would only lengthen that path.
  int added_latency = 0;
  if (m_reduce_latency && item.depth < remaining_latency)
    added_latency = std::max (0, item.height - m_scheduled_latency);
  return { bias, !should_place_low (n), pushed_up, added_latency,
           -m_ready.rank (n) };
}

std::pair<int, pick_reason>
liveness_scheduler::pick () const
{
  const std::vector<int> &offered = m_ready.offered ();
  if (offered.size () == 1)
    return { offered[0], pick_reason::only_choice };
  int remaining_latency = 0;
  for (int n : offered)
    remaining_latency = std::max (remaining_latency, m_block.nodes[n].depth);

  // Any real score is lower.
  score best = { 2 }, second = best;
  int winner = 0;
  for (int n : offered)
    {
      score candidate = score_of (n, remaining_latency);
      if (candidate < best)
        {
          second = best;
          best = candidate;
          winner = n;
        }
      else if (candidate < second)
        second = candidate;
    }
  auto deciding
      = std::mismatch (best.begin (), best.end (), second.begin ()).first;
  return { winner, pick_reason (1 + (deciding - best.begin ())) };
}

explained_order
liveness_scheduler::run ()
{
  explained_order result
      = { order (m_input.size ()), std::vector<pick_reason> (m_input.size ()) };
  while (m_nodes_left > 0)
    {
      auto [n, reason] = pick ();
      result.sequence[--m_nodes_left] = n;
      result.reasons[n] = reason;
      m_ready.take (n);
      m_live.place (n);
      m_stores_group_begun |= m_in_stores_group[n];
      m_scheduled_latency = std::max (
          { m_scheduled_latency, m_block.nodes[n].height,
            (m_block.size () - m_nodes_left) / m_block.cpu.issue_width });
    }
  return result;
}

} // namespace

const char *
name_of (pick_reason reason)
{
  static constexpr const char *names[]
      = { "only-choice",  "hard-register", "liveness",
          "stores-group", "latency",       "input-order" };
  return names[static_cast<int> (reason)];
}

explained_order
liveness_order (const region &block, const liveness_settings &settings)
{
  return liveness_scheduler (block, settings).run ();
}

} // namespace snug::sched
