// A seed group is placed, and its hints pull their partners after it; each
// place for the seed is scored by what the whole cluster gains.  Then the
// clusters around unmet hints are unassigned and placed again.

#include "sched/colour/colouring.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <limits>
#include <queue>
#include <tuple>
#include <utility>

#include "sched/colour/disjoint-sets.h"
#include "sched/random.h"

namespace snug::sched::colouring
{
namespace
{

// Bounds the time lost on a problem that has no solution.
constexpr int max_restarts = 24;
// Repairs that gain nothing end the search, sooner if few hints are unmet.
constexpr int max_futile_repairs = 300, futile_repairs_per_hint = 24;
// Work is counted in visits to a conflict, so that no result depends on time.
constexpr int64_t base_budget = 1000000, budget_per_conflict = 60;
constexpr int work_per_hint = 2, work_per_place = 8, variables_per_work = 8;
// How many steps apart two uses of a register should be, for the schedulers.
constexpr int steps_per_bucket = 4, bucket_reach = 4;
// A save outweighs nearby uses.  Noise is as large as one busy register.
constexpr int save_penalty = 1000, penalty_noise = 2 << bucket_reach;

struct place
{
  int start;
  int stride;
  int64_t gain = 0;
  int penalty = 0;
};

// Orders places by their gain, and then by their penalty.
bool
is_more_promising (const place &a, const place &b)
{
  return std::tie (b.gain, a.penalty) < std::tie (a.gain, b.penalty);
}

// What placing a cluster achieved.
struct outcome
{
  int64_t gain = 0;
  bool is_perfect = true;

  void operator+= (const outcome &other)
  {
    gain += other.gain;
    is_perfect &= other.is_perfect;
  }
};

class solver
{
public:
  solver (const colouring_problem &problem, uint64_t seed);
  std::optional<std::vector<int>> solve ();

private:
  using hint = colouring_problem::hint;

  int group_of (int variable) const { return m_in.variables[variable].group; }
  int size_of (int group) const { return m_in.groups[group].size; }
  bool is_placed (int group) const
  {
    return m_register[m_in.groups[group].first_variable] >= 0;
  }
  bool needs_save (int reg) const
  {
    return (m_in.callee_saved >> reg & 1) && !m_users[reg];
  }
  int saves () const;
  int64_t jitter (int64_t rank);
  bool is_met (const hint &h) const { return h.is_met (m_register); }
  bool is_lost (const hint &h) const;
  void assign (int group, const place &where);
  void unassign (int group);
  void undo_to (size_t mark);
  outcome put (int group, const place &where);
  int penalty (int group, const place &where) const;
  template <typename visitor>
  void visit_places (int group, visitor visit);
  std::vector<place> places_for (int group);
  std::optional<place> gainful_place (int group);
  outcome settle (int group, const place &where);
  outcome follow (int group);
  outcome grow (int group, const place &where);
  bool start_cluster (int group);
  int fill (const std::vector<int> &groups);
  bool first_solution ();
  std::vector<int> neighbourhood (const hint &h);
  void repair ();
  int64_t cost () const;
  bool is_legal () const;

  const colouring_problem &m_in;
  random_source m_random;
  std::vector<int> m_register;
  std::vector<std::vector<int>> m_hints_of, m_partners_of;
  std::vector<int> m_trail;
  std::vector<register_set> m_busy;
  std::array<int, bank_size> m_users{};
  // Whether to use few registers rather than leave the schedulers room.
  bool m_pack = false;
  // Repairs vary their choices at random.
  bool m_repairing = false;
  int64_t m_budget = base_budget;
};

solver::solver (const colouring_problem &problem, uint64_t seed)
    : m_in (problem), m_random (seed),
      m_register (problem.variables.size (), -1),
      m_hints_of (problem.groups.size ()),
      m_partners_of (problem.groups.size ())
{
  for (size_t i = 0; i < m_in.hints.size (); i++)
    {
      assert (!m_in.hints[i].partners.empty ());
      int owner = group_of (m_in.hints[i].variable);
      m_hints_of[owner].push_back (i);
      for (int partner : m_in.hints[i].partners)
        if (int other = group_of (partner); other != owner)
          {
            std::vector<int> &list = m_hints_of[other];
            if (list.empty () || list.back () != static_cast<int> (i))
              list.push_back (i);
            m_partners_of[owner].push_back (other);
            m_partners_of[other].push_back (owner);
          }
    }
  for (const auto &variable : m_in.variables)
    m_budget += budget_per_conflict * variable.conflicts.size ();
  int last = 0;
  for (const auto &group : m_in.groups)
    {
      assert (group.size > 0 && group.size <= bank_size);
      assert (group.begin >= 0 && group.begin <= group.end);
      last = std::max (last, group.end);
    }
  m_busy.resize (last / steps_per_bucket + 1);
}

// How many callee-saved registers are in use.
int
solver::saves () const
{
  int count = 0;
  for (register_set rest = m_in.callee_saved; rest; rest &= rest - 1)
    count += m_users[__builtin_ctz (rest)] > 0;
  return count;
}

// Up to nearly three times RANK in a repair, so that close rivals take turns.
int64_t
solver::jitter (int64_t rank)
{
  constexpr int steps = 8, steps_to_double = 4;
  return m_repairing ? rank + rank * m_random.below (steps) / steps_to_double
                     : rank;
}

// Have all the variables of H registers, without meeting it?
bool
solver::is_lost (const hint &h) const
{
  int reg = m_register[h.variable];
  return reg >= 0
         && std::all_of (
             h.partners.begin (), h.partners.end (), [&] (int p)
               { return m_register[p] >= 0 && m_register[p] != reg; });
}

// Gives GROUP the registers of WHERE.
void
solver::assign (int group, const place &where)
{
  const auto &info = m_in.groups[group];
  for (int i = 0; i < info.size; i++)
    {
      int reg = where.start + i * where.stride;
      assert (reg < bank_size && m_register[info.first_variable + i] < 0);
      m_register[info.first_variable + i] = reg;
      m_users[reg] += !info.is_fixed;
    }
}

// Takes them away again.
void
solver::unassign (int group)
{
  const auto &info = m_in.groups[group];
  assert (is_placed (group));
  for (int i = 0; i < info.size; i++)
    m_users[std::exchange (m_register[info.first_variable + i], -1)]
        -= !info.is_fixed;
}

// Unassigns the groups that were placed since the trail had MARK entries.
void
solver::undo_to (size_t mark)
{
  for (; m_trail.size () > mark; m_trail.pop_back ())
    unassign (m_trail.back ());
}

// Assigns GROUP so that it can be undone, and returns what that gains.
outcome
solver::put (int group, const place &where)
{
  outcome result;
  for (int i = 0; i < size_of (group); i++)
    result.gain
        -= m_in.save_weight * needs_save (where.start + i * where.stride);
  for (int index : m_hints_of[group])
    if (is_met (m_in.hints[index]))
      result.gain -= m_in.hints[index].weight;
  assign (group, where);
  m_trail.push_back (group);
  for (int index : m_hints_of[group])
    if (const hint &h = m_in.hints[index]; is_met (h))
      result.gain += h.weight;
    else if (is_lost (h))
      result.is_perfect = false;
  m_budget -= work_per_hint * m_hints_of[group].size ();
  return result;
}

// Grows with the saves that WHERE needs and with nearby uses of its registers.
int
solver::penalty (int group, const place &where) const
{
  const auto &info = m_in.groups[group];
  int total = 0, last = m_busy.size () - 1;
  register_set free_of_charge = 0;
  for (int i = 0; i < info.size; i++)
    if (int reg = where.start + i * where.stride; needs_save (reg))
      total += save_penalty;
    else
      free_of_charge |= 1U << reg;
  for (int distance = 0; distance <= bucket_reach && !m_pack; distance++)
    {
      register_set near
          = m_busy[std::max (0, info.begin / steps_per_bucket - distance)]
            | m_busy[std::min (last, info.end / steps_per_bucket + distance)];
      total += __builtin_popcount (near & free_of_charge)
               << (bucket_reach - distance);
    }
  return total;
}

// Calls VISIT with each legal place for GROUP, with only noise as its penalty.
template <typename visitor>
void
solver::visit_places (int group, visitor visit)
{
  const auto &info = m_in.groups[group];
  register_set starts = info.starts, strided = info.strided_starts;
  for (int i = 0; i < info.size; i++)
    {
      const auto &variable = m_in.variables[info.first_variable + i];
      register_set free = variable.allowed;
      for (int other : variable.conflicts)
        if (m_register[other] >= 0)
          free &= ~(1U << m_register[other]);
      m_budget -= variable.conflicts.size ();
      starts &= free >> i;
      if (strided)
        strided &= free >> (i * info.stride);
    }

  // What each member would gain in each register.
  std::array<std::array<int64_t, bank_size>, bank_size> gains;
  std::fill_n (gains.begin (), info.size, std::array<int64_t, bank_size>{});
  auto attract = [&] (int variable, int other, int64_t weight)
    {
      if (group_of (variable) == group && m_register[other] >= 0)
        gains[variable - info.first_variable][m_register[other]] += weight;
    };
  for (int index : m_hints_of[group])
    if (const hint &h = m_in.hints[index]; !is_met (h))
      for (int partner : h.partners)
        {
          attract (h.variable, partner, h.weight);
          attract (partner, h.variable, h.weight);
        }

  for (auto [set, stride] : { std::pair (starts, 1), { strided, info.stride } })
    // The high registers first: some operands can only use the low ones.
    for (int start = bank_size - 1; start >= 0; start--)
      if (set >> start & 1)
        {
          place where = { start, stride };
          for (int i = 0; i < info.size; i++)
            where.gain += gains[i][start + i * stride];
          if (m_repairing)
            where.penalty += m_random.below (penalty_noise);
          m_budget -= work_per_place;
          visit (where);
        }
}

// The legal places for GROUP, the most promising first.
std::vector<place>
solver::places_for (int group)
{
  std::vector<place> places;
  places.reserve (bank_size);
  visit_places (group,
                [&] (place where)
                  {
                    where.penalty += penalty (group, where);
                    places.push_back (where);
                  });
  std::stable_sort (places.begin (), places.end (), is_more_promising);
  return places;
}

// The first of those, if it gains anything.
std::optional<place>
solver::gainful_place (int group)
{
  std::optional<place> best;
  visit_places (group,
                [&] (place where)
                  {
                    if (where.gain < (best ? best->gain : 1))
                      return;
                    where.penalty += penalty (group, where);
                    if (!best || is_more_promising (where, *best))
                      best = where;
                  });
  return best;
}

// Places GROUP, and then the single variables that can follow it.
outcome
solver::settle (int group, const place &where)
{
  std::priority_queue<std::pair<int64_t, int>> queue;
  auto enqueue_partners = [&] (int placed)
    {
      for (int index : m_hints_of[placed])
        if (const hint &h = m_in.hints[index]; !is_met (h))
          {
            // A hint with several partners has other ways to be met.
            int64_t rank = jitter (h.weight / h.partners.size ());
            auto enqueue = [&] (int variable)
              {
                if (m_register[variable] < 0
                    && size_of (group_of (variable)) == 1)
                  queue.emplace (rank, -group_of (variable));
              };
            enqueue (h.variable);
            if (m_register[h.variable] >= 0)
              std::for_each (h.partners.begin (), h.partners.end (), enqueue);
          }
    };
  outcome result = put (group, where);
  enqueue_partners (group);
  while (!queue.empty ())
    {
      int next = -queue.top ().second;
      queue.pop ();
      if (is_placed (next))
        continue;
      if (std::optional<place> best = gainful_place (next))
        {
          result += put (next, *best);
          enqueue_partners (next);
        }
      else
        result.is_perfect = false;
    }
  return result;
}

// Places the tuple GROUP beside its placed partners, unless its other partners
// would gain more from a fresh start.
outcome
solver::follow (int group)
{
  // Places that gain nothing at once are much alike.
  constexpr int max_fresh_starts = 2;
  size_t mark = m_trail.size ();
  std::optional<place> best;
  int64_t best_gain = 0;
  int fresh_starts = 0;
  for (const place &where : places_for (group))
    {
      if (where.gain == 0 && (!best || ++fresh_starts > max_fresh_starts))
        break;
      outcome result = settle (group, where);
      if (result.is_perfect && !best)
        return result;
      undo_to (mark);
      if (!best || result.gain > best_gain)
        best = where, best_gain = result.gain;
    }
  return best && best->gain > 0 ? settle (group, *best) : outcome{ 0, false };
}

// Places GROUP and everything that can follow it.
outcome
solver::grow (int group, const place &where)
{
  size_t scanned = m_trail.size ();
  outcome result = settle (group, where);
  std::priority_queue<std::pair<int64_t, int>> queue;
  for (;;)
    {
      std::vector<int> touched;
      for (; scanned < m_trail.size (); scanned++)
        for (int other : m_partners_of[m_trail[scanned]])
          if (size_of (other) > 1 && !is_placed (other))
            touched.push_back (other);
      std::sort (touched.begin (), touched.end ());
      touched.erase (std::unique (touched.begin (), touched.end ()),
                     touched.end ());
      for (int other : touched)
        queue.emplace (jitter (gainful_place (other).value_or (place{}).gain),
                       -other);
      if (queue.empty ())
        return result;
      int next = -queue.top ().second;
      queue.pop ();
      if (!is_placed (next))
        result += follow (next);
    }
}

// Starts a cluster from GROUP, at the best place for it.
bool
solver::start_cluster (int group)
{
  size_t mark = m_trail.size ();
  std::vector<place> places = places_for (group);
  if (places.empty ())
    return false;
  const int saves_before = saves ();
  std::optional<place> best;
  int64_t best_gain = 0;
  // Other clusters need budget too, and a repair must be quick to be repeated.
  constexpr int budget_shares = 4, max_repair_tries = 12;
  int64_t floor = m_budget - m_budget / budget_shares;
  int tries
      = m_repairing ? 1 + m_random.below (max_repair_tries) : places.size ();
  for (const place &where : places)
    {
      outcome result = grow (group, where);
      bool is_alone = m_trail.size () == mark + 1 && result.is_perfect;
      bool is_final = result.is_perfect && saves () == saves_before;
      if (!best && (is_alone || is_final))
        return true;
      undo_to (mark);
      if (!best || result.gain > best_gain)
        best = where, best_gain = result.gain;
      if (is_final || m_budget <= floor || --tries == 0)
        break;
    }
  grow (group, *best);
  return true;
}

// Places all of GROUPS.  Returns one that found no place, or -1.
int
solver::fill (const std::vector<int> &groups)
{
  m_trail.clear ();
  for (int group : groups)
    if (!is_placed (group))
      {
        size_t mark = m_trail.size ();
        if (!start_cluster (group))
          return group;
        for (; !m_repairing && mark < m_trail.size (); mark++)
          {
            const auto &info = m_in.groups[m_trail[mark]];
            for (int i = 0; i < info.size; i++)
              for (int step : { info.begin, info.end })
                m_busy[step / steps_per_bucket]
                    |= 1U << m_register[info.first_variable + i];
          }
      }
  return -1;
}

// The weight of the saves and of the unmet hints.
int64_t
solver::cost () const
{
  int64_t total = saves () * m_in.save_weight;
  for (const hint &h : m_in.hints)
    total += is_met (h) ? 0 : h.weight;
  return total;
}

// Has every variable a register that it may have, and that no rival has?
bool
solver::is_legal () const
{
  for (size_t i = 0; i < m_register.size (); i++)
    {
      const auto &variable = m_in.variables[i];
      if (m_register[i] < 0 || !(variable.allowed >> m_register[i] & 1))
        return false;
      for (int other : variable.conflicts)
        if (m_register[other] == m_register[i])
          return false;
    }
  return true;
}

// A group that finds no place goes earlier in the next round.
bool
solver::first_solution ()
{
  std::vector<int> order;
  for (size_t group = 0; group < m_in.groups.size (); group++)
    if (const auto &info = m_in.groups[group]; info.is_fixed)
      assign (group, { __builtin_ctz (info.starts), 1 });
    else
      order.push_back (group);
  std::vector<int> failures (m_in.groups.size ());
  auto rank = [&] (int group)
    {
      const auto &info = m_in.groups[group];
      bool is_drawn = std::any_of (m_partners_of[group].begin (),
                                   m_partners_of[group].end (), [&] (int other)
                                     { return m_in.groups[other].is_fixed; });
      // With fewer registers to choose from, any other group could block it.
      constexpr int enough = 4;
      bool is_narrow = __builtin_popcount (info.starts) * info.size < enough;
      return std::tuple (-failures[group], !is_narrow, -info.size, !is_drawn,
                         info.begin);
    };

  std::optional<std::pair<std::vector<int>, decltype (m_users)>> best;
  int64_t best_cost = std::numeric_limits<int64_t>::max ();
  for (int round = 0; round < max_restarts && (!round || m_budget > 0); round++)
    {
      m_pack = round > 0;
      std::stable_sort (order.begin (), order.end (),
                        [&] (int a, int b) { return rank (a) < rank (b); });
      if (int failed = fill (order); failed >= 0)
        failures[failed] += round;
      else if (int64_t now = cost (); now < best_cost)
        best = { m_register, m_users }, best_cost = now;
      undo_to (0);
      if (best && (best_cost == 0 || m_pack))
        break;
    }
  if (best)
    std::tie (m_register, m_users) = *best;
  return best.has_value ();
}

// Some groups around H, and around those that stand in its way.
std::vector<int>
solver::neighbourhood (const hint &h)
{
  std::vector<int> found;
  std::vector<bool> seen (m_in.groups.size ());
  auto add_cluster = [&] (int variable, size_t limit)
    {
      auto add = [&] (int group)
        {
          if (!seen[group] && !m_in.groups[group].is_fixed)
            found.push_back (group);
          seen[group] = true;
        };
      size_t next = found.size (), end = next + limit;
      for (add (group_of (variable)); next < std::min (found.size (), end);)
        for (int other : m_partners_of[found[next++]])
          if (found.size () < end)
            add (other);
    };
  // Clusters of 2 to 64 groups.  Unassigning bystanders at times opens new
  // places.
  constexpr int cluster_scales = 6, shake_one_in = 4, bystander_one_in = 8;
  int partner = h.partners[m_random.below (h.partners.size ())];
  size_t limit = 2U << m_random.below (cluster_scales);
  for (auto [one, other] :
       { std::pair (h.variable, partner), { partner, h.variable } })
    {
      add_cluster (one, limit);
      bool shake = m_random.below (shake_one_in) == 0;
      for (int rival : m_in.variables[one].conflicts)
        if (m_register[rival] == m_register[other]
            || (shake && m_random.below (bystander_one_in) == 0))
          add_cluster (rival, limit);
    }
  return found;
}

// Places the groups around unmet hints again, and keeps what costs no more.
void
solver::repair ()
{
  m_repairing = true;
  int64_t current = cost ();
  for (int futile = 0; m_budget > 0; futile++)
    {
      std::vector<const hint *> unmet;
      for (const hint &h : m_in.hints)
        if (!is_met (h))
          unmet.push_back (&h);
      if (futile >= std::min<int> (max_futile_repairs,
                                   futile_repairs_per_hint * unmet.size ()))
        break;
      m_budget -= m_in.hints.size () + m_register.size () / variables_per_work;
      std::vector<int> groups
          = neighbourhood (*unmet[m_random.below (unmet.size ())]);
      auto saved = std::pair (m_register, m_users);
      for (size_t i = 0; i < groups.size (); i++)
        {
          unassign (groups[i]);
          std::swap (groups[i], groups[m_random.below (i + 1)]);
        }
      std::stable_sort (groups.begin (), groups.end (), [&] (int a, int b)
                          { return (size_of (a) > 1) > (size_of (b) > 1); });
      // Packing leaves room for tuples, but less for the schedulers.
      constexpr int pack_one_in = 4;
      m_pack = m_random.below (pack_one_in) == 0;
      int64_t repaired = fill (groups) < 0 ? cost () : current + 1;
      if (repaired > current)
        std::tie (m_register, m_users) = saved;
      else if (repaired < current)
        current = repaired, futile = 0;
    }
}

// A legal register for each variable, or nothing.
std::optional<std::vector<int>>
solver::solve ()
{
  int64_t budget = m_budget;
  if (!first_solution ())
    return {};
  m_budget = budget;
  repair ();
  assert (is_legal ());
  return m_register;
}

} // namespace

std::optional<std::vector<int>>
colour (const colouring_problem &problem, uint64_t seed)
{
  return solver (problem, seed).solve ();
}

int64_t
unavoidable_cost (const colouring_problem &problem)
{
  disjoint_sets coalesced (problem.variables.size ());
  // For the variable that stands for a set, the conflicts of all its members.
  std::vector<std::vector<int>> conflicts;
  for (const colouring_problem::variable &variable : problem.variables)
    conflicts.push_back (variable.conflicts);
  auto coalesce = [&] (int a, int b)
    {
      a = coalesced.find (a), b = coalesced.find (b);
      if (a == b)
        return true;
      if (conflicts[a].size () > conflicts[b].size ())
        std::swap (a, b);
      for (int other : conflicts[a])
        if (coalesced.find (other) == b)
          return false;
      for (int other : std::exchange (conflicts[a], {}))
        conflicts[b].push_back (other);
      coalesced.join (a, b);
      return true;
    };

  std::vector<colouring_problem::hint> hints = problem.hints;
  std::stable_sort (hints.begin (), hints.end (),
                    [] (const auto &a, const auto &b)
                      { return a.weight > b.weight; });
  int64_t total = 0;
  for (const colouring_problem::hint &next : hints)
    if (std::none_of (next.partners.begin (), next.partners.end (),
                      [&] (int p) { return coalesce (next.variable, p); }))
      total += next.weight;
  return total;
}

} // namespace snug::sched::colouring
