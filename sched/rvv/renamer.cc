#include "sched/rvv/renamer.h"

#include <utility>

namespace snug::sched::rvv
{

renamer::renamer (const region &code, plan &change)
    : m_code (code), m_plan (change), m_spans (code.values.size (), { -1, -1 })
{
  int size = change.order.size ();
  for (int place = 0; place < size; place++)
    {
      const op &next = code.ops[change.order[place]];
      for (const op::read &read : next.reads)
        m_spans[read.value].last = place;
      for (int held : next.writes)
        m_spans[held] = { place, place };
    }
  for (size_t held = 0; held < code.values.size (); held++)
    {
      if (code.values[held].live_out)
        m_spans[held].last = size;
      m_values_in[change.reg (code.values[held])].push_back (held);
    }
  for (size_t web = 0; web < code.webs.size (); web++)
    if (!code.webs[web].shifts.empty ())
      m_movable.push_back (web);
  std::stable_sort (
      m_movable.begin (), m_movable.end (), [&] (int a, int b)
        { return code.webs[a].shifts.size () < code.webs[b].shifts.size (); });
}

// A destination may share a register with a source of its instruction only as
// it did before.  That keeps every overlap rule of widening, narrowing, masks
// and early clobbers without knowing any of them.  When JOINING, a copy may
// too.
bool
renamer::fits (int web, int shift, bool joining) const
{
  for (int held : m_code.webs[web].values)
    for (int other : m_values_in[m_code.values[held].reg + shift])
      {
        int other_web = m_code.values[other].web;
        span a = m_spans[held], b = m_spans[other];
        if (other_web == web || a.last < b.first || b.last < a.first)
          continue;
        bool hands_over
            = a.first != b.first && (a.last == b.first || b.last == a.first);
        bool joins
            = joining && (is_copy_of (held, other) || is_copy_of (other, held));
        if (!hands_over || !(m_plan.shifts[other_web] == shift || joins))
          return false;
      }
  return true;
}

// Does a copy make the value TARGET from SOURCE?
bool
renamer::is_copy_of (int target, int source) const
{
  int writer = m_code.values[target].writer;
  if (writer < 0 || !m_code.ops[writer].is_copy)
    return false;
  const op &copy = m_code.ops[writer];
  assert (size_t (target - copy.writes[0]) < copy.reads.size ());
  return copy.reads[target - copy.writes[0]].value == source;
}

// Grows with the number and the nearness of the other users of the registers.
int
renamer::reuse_cost (int web, int shift) const
{
  // Any other user costs a little, and one within 64 operations costs more.
  constexpr int neighbour = 64, adjacent = 4096;
  int worst = 0, total = 0;
  for (int held : m_code.webs[web].values)
    {
      int reg = m_code.values[held].reg + shift;
      // Masks need v0, so it is the last choice.
      int cost = reg == first_vector_register;
      for (int other : m_values_in[reg])
        if (m_code.values[other].web != web)
          {
            span a = m_spans[held], b = m_spans[other];
            int gap = std::max (a.first - b.last, b.first - a.last);
            cost += neighbour + adjacent / (1 + std::max (gap, 0));
          }
      worst = std::max (worst, cost);
      total += cost;
    }
  return worst + total / int (m_code.webs[web].values.size ());
}

// Gives WEB the registers that lie SHIFT from its first ones.
void
renamer::move (int web, int shift)
{
  assert (!m_code.webs[web].shifts.empty () || shift == 0);
  for (int held : m_code.webs[web].values)
    {
      std::vector<int> &old = m_values_in[m_plan.reg (m_code.values[held])];
      auto entry = std::find (old.begin (), old.end (), held);
      assert (entry != old.end ());
      old.erase (entry);
      m_values_in[m_code.values[held].reg + shift].push_back (held);
    }
  m_plan.shifts[web] = shift;
}

void
renamer::spread ()
{
  for (int web : m_movable)
    {
      int best = m_plan.shifts[web], least = reuse_cost (web, best);
      for (int shift : m_code.webs[web].shifts)
        if (least > 0 && fits (web, shift))
          if (int cost = reuse_cost (web, shift); cost < least)
            best = shift, least = cost;
      if (best != m_plan.shifts[web])
        move (web, best);
    }
}

void
renamer::shorten_chains (const simulator &model, bool agnostic_reads,
                         int trials)
{
  auto cost = [&]
    {
      simulator::cycle_counts time
          = model.measure (m_plan.order, m_plan, agnostic_reads);
      return std::pair (time.repeated, time.all_chains);
    };
  auto least = cost ();
  for (int web : m_movable)
    {
      if (reuse_cost (web, m_plan.shifts[web]) == 0)
        continue;
      int old = m_plan.shifts[web], best = old;
      auto attempt = [&] (int shift)
        {
          if (shift == old || !fits (web, shift) || trials-- <= 0)
            return;
          m_plan.shifts[web] = shift;
          if (auto now = cost (); now < least)
            best = shift, least = now;
          m_plan.shifts[web] = old;
        };
      attempt (0);
      for (int shift : m_code.webs[web].shifts)
        attempt (shift);
      move (web, best);
    }
}

void
renamer::restore ()
{
  for (bool progress = true; std::exchange (progress, false);)
    for (int web : m_movable)
      if (m_plan.shifts[web] != 0 && fits (web, 0))
        {
          move (web, 0);
          progress = true;
        }
}

void
renamer::join_copies ()
{
  // Moving these again would bring a copy back.
  std::vector<bool> settled (m_code.webs.size ());
  auto follow = [&] (const value &moving, const value &staying)
    {
      const std::vector<int> &shifts = m_code.webs[moving.web].shifts;
      int shift = m_plan.reg (staying) - moving.reg;
      if (settled[moving.web] || moving.web == staying.web
          || std::find (shifts.begin (), shifts.end (), shift) == shifts.end ()
          || !fits (moving.web, shift, true))
        return false;
      move (moving.web, shift);
      settled[moving.web] = settled[staying.web] = true;
      return true;
    };
  for (const op &next : m_code.ops)
    if (next.is_copy)
      {
        const value &source = m_code.values[next.reads[0].value];
        const value &target = m_code.values[next.writes[0]];
        if (!follow (target, source))
          follow (source, target);
      }
}

void
renamer::scramble (random_source &random)
{
  for (int web : m_movable)
    {
      const std::vector<int> &shifts = m_code.webs[web].shifts;
      size_t first = random.below (shifts.size ());
      for (size_t i = 0; i < shifts.size (); i++)
        if (int shift = shifts[(first + i) % shifts.size ()]; fits (web, shift))
          {
            move (web, shift);
            break;
          }
    }
}

} // namespace snug::sched::rvv
