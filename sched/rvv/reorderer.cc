#include "sched/rvv/reorderer.h"

#include <utility>

namespace snug::sched::rvv
{
namespace
{

// The cost of matching a model's baseline; large, so that one cycle shows.
constexpr int par = 1 << 12;
// Losing on one model outweighs winning this much more on another.
constexpr int loss_weight = 8;
// How far a move goes at most: enough to cover most latencies.
constexpr int reach = 16;
// Most picks in a chain of dependent operations change nothing.
constexpr int picks_per_move = 4;

template <typename Visit>
void
for_each_op (const op_set &set, Visit visit)
{
  constexpr op_set low_word (~uint64_t (0));
  for (int base = 0; base < max_region_ops; base += 64)
    for (uint64_t word = (set >> base & low_word).to_ullong (); word;
         word &= word - 1)
      visit (base + __builtin_ctzll (word));
}

} // namespace

reorderer::reorderer (const region &code, plan &change,
                      std::vector<const simulator *> models,
                      const std::vector<const simulator *> &baselines,
                      const simulator *guard)
    : m_code (code), m_plan (change), m_models (std::move (models)),
      m_guard (guard)
{
  assert (baselines.size () == m_models.size ());
  for (const simulator *model : baselines)
    m_baseline_cycles.push_back (std::max (1, model->estimate (change.order)));
  if (guard)
    m_guard_cycles = std::max (1, guard->estimate (change.order));
  m_cost = cost (change.order);
}

bool
reorderer::is_optimal () const
{
  for (size_t i = 0; i < m_models.size (); i++)
    if (m_baseline_cycles[i] > m_models[i]->busiest_unit () + 1)
      return false;
  return true;
}

bool
reorderer::has_gained () const
{
  return m_cost < par * int (m_models.size ());
}

// Keeps LATER after EARLIER, unless that is -1.
void
reorderer::add_dependence (int earlier, int later)
{
  if (earlier >= 0 && earlier != later)
    m_before[later][earlier] = m_after[earlier][later] = true;
}

void
reorderer::find_dependences ()
{
  int size = m_code.ops.size ();
  m_before.assign (size, {});
  m_after.assign (size, {});
  std::array<int, register_count> writer;
  writer.fill (-1);
  std::array<op_set, register_count> readers;
  // The operation that starts each configuration.
  std::vector<int> vsetvls = { -1 };
  for (int index : m_plan.order)
    {
      const op &next = m_code.ops[index];
      auto wait_for = [&] (int earlier) { add_dependence (earlier, index); };
      for_each_op (next.after, wait_for);
      for (const op::read &read : next.reads)
        {
          int reg = m_plan.reg (m_code.values[read.value]);
          wait_for (writer[reg]);
          readers[reg][index] = true;
        }
      for (int held : next.writes)
        {
          int reg = m_plan.reg (m_code.values[held]);
          wait_for (writer[reg]);
          for_each_op (readers[reg], wait_for);
          readers[reg].reset ();
          writer[reg] = index;
        }
      if (next.starts_config)
        {
          assert (next.starts_config == int (vsetvls.size ()));
          wait_for (vsetvls.back ());
          vsetvls.push_back (index);
        }
      if (next.load.kind == work::branch)
        for (int other = 0; other < size; other++)
          wait_for (other);
    }
  for (int index = 0; index < size; index++)
    if (const op &next = m_code.ops[index]; next.load.is_vector ())
      {
        add_dependence (vsetvls[__builtin_ctzll (next.configs)], index);
        size_t beyond = 64 - __builtin_clzll (next.configs);
        if (beyond < vsetvls.size ())
          add_dependence (index, vsetvls[beyond]);
      }
}

// The cost of ORDER on all models.  It is exact only up to the best so far.
int
reorderer::cost (const std::vector<int> &order)
{
  int total = 0;
  for (size_t i = 0; i < m_models.size () && total <= m_cost; i++)
    {
      int share = int64_t (par) * m_models[i]->estimate (order)
                  / m_baseline_cycles[i];
      total += share + loss_weight * std::max (0, share - par);
    }
  if (m_guard && total <= m_cost)
    total += int64_t (par) * loss_weight
             * std::max (0, m_guard->estimate (order) - m_guard_cycles)
             / m_guard_cycles;
  return total;
}

// Taking equally good orders lets the search cross plateaus.
void
reorderer::consider ()
{
  if (!drop_unused_vsetvls (m_code, m_candidate, m_scratch))
    return;
  if (int new_cost = cost (m_scratch); new_cost <= m_cost)
    {
      m_cost = new_cost;
      m_plan.order.swap (m_candidate);
    }
}

// The last configuration under which each operation can run without keeping
// one of its successors from running at all.
std::vector<int>
reorderer::deadlines () const
{
  std::vector<int> result (m_code.ops.size ());
  for (auto at = m_plan.order.rbegin (); at != m_plan.order.rend (); ++at)
    {
      const op &next = m_code.ops[*at];
      int last = max_region_configs - 1;
      for_each_op (m_after[*at],
                   [&] (int later) { last = std::min (last, result[later]); });
      while (!(next.configs >> last & 1))
        last--;
      result[*at] = next.starts_config ? next.starts_config - 1 : last;
    }
  return result;
}

void
reorderer::try_list_schedule (int patience)
{
  int size = m_code.ops.size ();
  std::vector<int> height (size), deadline = deadlines (), ready;
  std::array<int, max_region_configs> due = {};
  for (auto at = m_plan.order.rbegin (); at != m_plan.order.rend (); ++at)
    {
      int index = *at;
      for_each_op (
          m_after[index], [&] (int later)
            { height[index] = std::max (height[index], height[later]); });
      for (const simulator *model : m_models)
        height[index] += model->latency (index);
      due[deadline[index]]++;
      if (m_before[index].none ())
        ready.insert (ready.begin (), index);
    }

  std::vector<simulator::state> states (m_models.size ());
  std::vector<simulator::clocks> clocks (m_models.size ());
  op_set waiting = ~op_set ();
  int config = 0;
  m_candidate.clear ();
  while (!ready.empty ())
    {
      auto best = ready.end ();
      int least = std::numeric_limits<int>::max ();
      for (auto at = ready.begin (); at != ready.end (); ++at)
        {
          const op &next = m_code.ops[*at];
          if (next.starts_config ? due[config] > 1
                                 : !(next.configs >> config & 1))
            continue;
          int score = -height[*at];
          for (size_t i = 0; i < m_models.size (); i++)
            score += patience * m_models[i]->start (states[i], clocks[i], *at);
          if (score < least)
            best = at, least = score;
        }
      if (best == ready.end ())
        return;
      int index = *best;
      ready.erase (best);
      m_candidate.push_back (index);
      for (size_t i = 0; i < m_models.size (); i++)
        m_models[i]->issue (states[i], clocks[i], index,
                            m_models[i]->start (states[i], clocks[i], index));
      due[deadline[index]]--;
      config = std::max (config, m_code.ops[index].starts_config);
      waiting[index] = false;
      for_each_op (m_after[index],
                   [&] (int later)
                     {
                       if ((m_before[later] & waiting).none ())
                         ready.push_back (later);
                     });
    }
  consider ();
}

void
reorderer::try_move (random_source &random)
{
  const std::vector<int> &order = m_plan.order;
  int size = order.size ();
  for (int pick = 0; pick < picks_per_move; pick++)
    {
      int from = random.below (size), step = random.below (2) ? 1 : -1;
      int to = std::clamp (from + step * (1 + int (random.below (reach))), 0,
                           size - 1);
      const std::vector<op_set> &ties = step > 0 ? m_after : m_before;
      m_candidate = order;
      m_scratch.assign (1, order[from]);
      op_set dragged = ties[order[from]];
      int place = from;
      for (int at = from + step; at != to + step; at += step)
        if (dragged[order[at]])
          {
            dragged |= ties[order[at]];
            m_scratch.push_back (order[at]);
          }
        else
          m_candidate[std::exchange (place, place + step)] = order[at];
      if (place == from)
        continue;
      for (int index : m_scratch)
        m_candidate[std::exchange (place, place + step)] = index;
      consider ();
      return;
    }
}

} // namespace snug::sched::rvv
