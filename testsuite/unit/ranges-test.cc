// The allocator of live ranges across blocks, against brute force and against a
// machine that runs its plans.

#include "sched/ranges/placement.h"
#include "sched/ranges/plan.h"
#include "testsuite/unit/flow-graphs.h"

#include <algorithm>
#include <map>

#include <gtest/gtest.h>

namespace snug::sched::ranges
{
namespace
{

constexpr int64_t plenty = int64_t{ 1 } << 40;

allocation
plan_for (const program &code)
{
  budget steps (plenty);
  return allocate (code, steps);
}

TEST (MinCut, MatchesBruteForceAsGainsChange)
{
  constexpr int nodes = 7;
  random_source random (1);
  budget steps (plenty);
  for (int round = 0; round < 100; round++)
    {
      min_cut cut (nodes);
      std::vector<std::array<int, 3>> arcs (random.next () % 14);
      for (auto &[from, to, cost] : arcs)
        {
          from = int (random.next () % nodes),
          to = int (random.next () % nodes);
          cut.add_arc (from, to, cost = int (random.next () % 20));
        }
      for (int change = 0; change < 3; change++)
        {
          std::array<int, nodes> gains{};
          for (int node = 0; node < nodes; node++)
            cut.set_gain (node, gains[node] = int (random.next () % 41) - 20);
          auto cost_of = [&] (int set)
            {
              int total = 0;
              for (int node = 0; node < nodes; node++)
                total -= (set >> node & 1) * gains[node];
              for (auto [from, to, cost] : arcs)
                total += (set >> from & ~set >> to & 1) * cost;
              return total;
            };
          // A subset has the smaller number, so it wins a tie.
          int best = 0, found = 0;
          for (int set = 1; set < 1 << nodes; set++)
            best = cost_of (set) < cost_of (best) ? set : best;
          cut.solve (steps);
          for (int node = 0; node < nodes; node++)
            found |= cut.is_chosen (node) << node;
          ASSERT_EQ (found, best) << "round " << round;
        }
    }
}

// Calls VISIT for each legal way to keep the pieces of VALUE.
template <typename Visit>
void
for_each_placement (layout &all, int value, const Visit &visit, size_t done = 0)
{
  const range &own = all.ranges[value];
  if (done == own.pieces.size ())
    {
      for (int l : own.links)
        if (const link &joint = all.links[l];
            !joint.is_open && (all.loads (joint) || all.stores (joint)))
          return;
      return visit ();
    }
  piece &part = all.pieces[own.pieces[done]];
  bool is_stored = !all.code.values[value].is_rematerializable;
  for (auto [in_register, is_dirty] :
       { std::pair (false, false), { true, false }, { true, true } })
    if (in_register ? (is_dirty ? is_stored
                                : !is_stored || !part.use || !part.use->writes)
                    : !part.needs_register ())
      {
        part.in_register = in_register;
        part.is_dirty = is_dirty;
        for_each_placement (all, value, visit, done + 1);
      }
}

TEST (Placement, OfOneValueMatchesBruteForce)
{
  random_source random (2);
  budget steps (plenty);
  int with_moves = 0;
  for (int round = 0; round < 150; round++)
    {
      program code = random_function (random, { 2, 2, 4, 2, true });
      layout all (code, steps);
      const range &own = all.ranges[0];
      if (own.pieces.size () > 8)
        continue;
      std::vector<int64_t> rents;
      for (int p : own.pieces)
        rents.push_back (all.pieces[p].use ? 0
                                           : int64_t (random.next () % 600));
      auto total = [&]
        {
          int64_t sum = all.cost_of (0);
          for (int p : own.pieces)
            sum += all.pieces[p].in_register ? rents[all.pieces[p].index] : 0;
          return sum;
        };
      int64_t best = plenty;
      for_each_placement (all, 0, [&] { best = std::min (best, total ()); });

      placer choice (all, 0);
      ASSERT_TRUE (choice.solve ([&] (const piece &part)
                                   { return rents[part.index]; }, steps));
      for (int p : own.pieces)
        {
          all.pieces[p].in_register = choice.in_register (all.pieces[p]);
          all.pieces[p].is_dirty = choice.is_dirty (all.pieces[p]);
        }
      ASSERT_EQ (total (), best) << "round " << round;
      with_moves += all.cost_of (0) > 0;
    }
  EXPECT_GT (with_moves, 20);
}

// The least cost of any placement that leaves no slot short of registers.
int64_t
optimum (layout &all, int value, std::vector<int> room)
{
  if (value == int (all.ranges.size ()))
    return 0;
  std::map<std::vector<int>, int64_t> cheapest;
  for_each_placement (
      all, value,
      [&]
        {
          std::vector<int> left = room;
          for (int p : all.ranges[value].pieces)
            for (int slot = all.pieces[p].first;
                 all.pieces[p].in_register && slot < all.pieces[p].end; slot++)
              if (all.excess (slot) > 0 && --left[slot] < 0)
                return;
          int64_t &cost = cheapest.try_emplace (left, plenty).first->second;
          cost = std::min (cost, all.cost_of (value));
        });
  int64_t best = plenty;
  for (const auto &[left, cost] : cheapest)
    if (cost < best)
      best = std::min (best, cost + optimum (all, value + 1, left));
  return best;
}

TEST (Placement, OfAllValuesComesCloseToBruteForce)
{
  random_source random (3);
  budget steps (plenty);
  int spilling = 0, optimal = 0;
  int64_t ours = 0, least = 0;
  while (spilling < 600)
    {
      program code = random_function (random, { 3, 2, 3, 3 });
      layout all (code, steps);
      if (all.pieces.size () > 17
          || std::any_of (all.ranges.begin (), all.ranges.end (),
                          [] (const range &own)
                            { return own.pieces.size () > 7; }))
        continue;
      ASSERT_TRUE (place_all (all, steps));
      int64_t found = all.cost_of (0) + all.cost_of (1) + all.cost_of (2);
      if (found == 0)
        continue;
      std::vector<int> room;
      for (register_set free : code.available)
        room.push_back (count_of (free));
      int64_t best = optimum (all, 0, room);
      ASSERT_LE (best, found);
      spilling++, optimal += found == best;
      ours += found, least += best;
    }
  EXPECT_GE (optimal, 540);
  EXPECT_LE (ours, least * 105 / 100);
}

// Runs a function and its plan side by side.  Each write makes a new stamp.
class runner
{
public:
  runner (const program &code, const allocation &chosen)
      : m_code (code), m_plan (chosen), m_values (code.values.size ()),
        m_memory (m_values), m_registers (code.registers)
  {
  }

  void run_block (int b)
  {
    const block &own = m_code.blocks[b];
    for (int at = own.first; at < own.end; at++)
      {
        run_patch (none, b, at);
        run_instruction (at);
      }
    EXPECT_FALSE (run_patch (none, b, own.end) && own.ends_in_jump);
  }

  bool run_patch (int edge, int block, int before)
  {
    for (const patch &next : m_plan.patches)
      if (next.edge == edge && next.block == block && next.before == before)
        {
          for (auto [to, from, at] : next.moves)
            {
              cell (to)
                  = at == none ? cell (from) : result_of (at, cell (from));
              remats += at != none;
            }
          return true;
        }
    return false;
  }

  int remats = 0;

private:
  // A cheap instruction gives the same stamp whenever it reads the same.
  int result_of (int at, int input)
  {
    return m_results.try_emplace ({ at, input }, ++m_stamps).first->second;
  }

  int &cell (int place)
  {
    auto [value, reg] = m_plan.places[place];
    return reg == none ? m_memory[value] : m_registers[reg];
  }

  int place_for (int at, const reference &use) const
  {
    int slot = m_code.read_slot (at) + !use.reads;
    for (int place : m_plan.operands[at])
      if (auto [value, reg] = m_plan.places[place];
          value == m_plan.names[use.value])
        {
          EXPECT_TRUE (reg == none
                           ? use.memory_cost != none
                           : (use.allowed & m_code.available[slot]) >> reg & 1);
          EXPECT_EQ (m_plan.place_of (use.value, slot), place);
          return place;
        }
    EXPECT_TRUE (m_code.instructions[at].is_copy);
    return none;
  }

  void run_instruction (int at)
  {
    const instruction &insn = m_code.instructions[at];
    int stamp = ++m_stamps;
    auto act = [&] (bool writes, bool overlaps)
      {
        for (const reference &use : insn.references)
          if ((writes ? use.writes : use.reads) && use.overlaps == overlaps)
            {
              int place = place_for (at, use);
              int &wanted = m_values[use.value];
              if (writes)
                wanted = stamp;
              else if (insn.is_copy)
                stamp = wanted;
              else if (insn.is_cheap)
                stamp = result_of (at, wanted);
              if (writes && m_code.values[use.value].is_rematerializable)
                m_memory[use.value] = stamp;
              if (place != none && writes)
                cell (place) = stamp;
              EXPECT_TRUE (place == none || cell (place) == wanted)
                  << "instruction " << at;
            }
      };
    act (true, true);
    act (false, false);
    for (size_t reg = 0; reg < m_registers.size (); reg++)
      if (!(m_code.available[m_code.read_slot (at) + 1] >> reg & 1))
        m_registers[reg] = 0;
    act (true, false);
    act (false, true);
  }

  const program &m_code;
  const allocation &m_plan;
  std::vector<int> m_values, m_memory, m_registers;
  std::map<std::pair<int, int>, int> m_results;
  int m_stamps = 0;
};

TEST (Ranges, EveryReadFindsItsValue)
{
  random_source random (4);
  int moves = 0, remats = 0;
  for (int round = 0; round < 600 && !HasFailure (); round++)
    {
      SCOPED_TRACE (round);
      bool is_awkward = round % 2;
      program code = random_function (
          random, { 7, 3 + round % 3, 8, 5, is_awkward, round % 5 });
      if (!is_awkward && code.registers > 3)
        {
          code.frame.saved = code.frame.preserved
              = 0b11000 & ((1 << code.registers) - 1);
          code.frame.saves_separately = round % 4 == 0;
          code.frame.save_width = 1 + round / 4 % 2;
        }
      allocation chosen = plan_for (code);
      ASSERT_TRUE (!chosen.failure) << chosen.failure;
      for (int walk = 0; walk < 4; walk++)
        {
          runner cpu (code, chosen);
          for (int b = 0, steps = 0; steps < 20; steps++)
            {
              cpu.run_block (b);
              const std::vector<int> &out = code.blocks[b].out;
              if (out.empty ())
                break;
              int e = out[random.next () % out.size ()];
              bool has_moves = cpu.run_patch (e, none, none);
              EXPECT_TRUE (!has_moves || code.edges[e].is_open);
              moves += has_moves;
              b = code.edges[e].to;
            }
          remats += cpu.remats;
        }
    }
  EXPECT_GT (moves, 1000);
  EXPECT_GT (remats, 10);
}

// A loop reads three values, and seldom makes a call that clobbers them.
program
loop_with_rare_call ()
{
  function_sketch draft (3, 3);
  draft.start_block (1);
  for (int value : { 0, 1, 2 })
    draft.add ({ write (value) });
  draft.start_block (1000);
  draft.add ({ { 0, true, true }, read (1), read (2) });
  draft.start_block (10);
  draft.call (0);
  for (const edge &next :
       { edge{ 0, 1, 1 }, { 1, 1, 990 }, { 1, 2, 10 }, { 2, 1, 10 } })
    draft.code.add_edge (next);
  return draft.finish ();
}

TEST (Ranges, OnlyTheColdPathPaysForItsCall)
{
  // Two stores before the loop; one before the call, and three loads after it.
  allocation chosen = plan_for (loop_with_rare_call ());
  EXPECT_EQ (chosen.cost.spills, 2 * (store_cost + 1) + (10 * store_cost + 1)
                                     + 3 * (10 * load_cost + 1));
}

TEST (Ranges, ARepeatableValueIsNeverStored)
{
  program code = loop_with_rare_call ();
  code.values[1].is_rematerializable = true;
  EXPECT_EQ (plan_for (loop_with_rare_call ()).cost.spills
                 - plan_for (code).cost.spills,
             store_cost + 1);
}

// A value is read after a branch that makes CALLS, and runs in one of ten runs.
// They keep only register 2, which has to be saved.
program
calls_in_a_branch (int calls)
{
  function_sketch draft (1, 3);
  draft.start_block (100);
  draft.add ({ write (0) });
  draft.start_block (10);
  for (int i = 0; i < calls; i++)
    {
      draft.call (0b100);
      draft.add ({ read (0) });
    }
  draft.start_block (100);
  draft.add ({ read (0) });
  for (const edge &next : { edge{ 0, 1, 10 }, { 0, 2, 90 }, { 1, 2, 10 } })
    draft.code.add_edge (next);
  draft.code.frame.saved = draft.code.frame.preserved = 0b100;
  return draft.finish ();
}

// The register of that value at the first instruction of block B, or none.
int
register_at (const program &code, int b)
{
  allocation chosen = plan_for (code);
  return chosen
      .places[chosen.place_of (0,
                               code.read_slot (code.blocks[b].first) + (b < 2))]
      .reg;
}

TEST (Ranges, AColdCallIsNotWorthASaveInThePrologue)
{
  EXPECT_EQ (register_at (calls_in_a_branch (3), 1), none);
  EXPECT_EQ (register_at (calls_in_a_branch (30), 1), 2);
}

TEST (Ranges, ASeparateSaveIsChargedWhereItLands)
{
  program code = calls_in_a_branch (3);
  code.frame.saves_separately = true;
  EXPECT_NE (register_at (code, 0), 2);
  EXPECT_EQ (register_at (code, 1), 2);
  EXPECT_EQ (plan_for (code).cost.spills, 10 * code.frame.save_cost);
}

TEST (Ranges, AFramelessBlockHasNoSavedRegisterAndNoStore)
{
  for (int calls : { 1, 30 })
    {
      program code = calls_in_a_branch (calls);
      // A store would be cheapest at the definition.
      code.blocks[0].frequency = 1;
      code.blocks[0].is_frameless = true;
      code.frame.prologues = 10;
      EXPECT_NE (register_at (code, 0), 2);
      for (const patch &next : plan_for (code).patches)
        EXPECT_NE (next.block, 0);
    }
}

TEST (Ranges, AValueStaysInTheRegisterOfItsHintsWhereItCan)
{
  program code = calls_in_a_branch (30);
  code.instructions.front ().hints = code.instructions.back ().hints
      = { { 0, none, 1 } };
  EXPECT_EQ (register_at (code, 0), 1);
  EXPECT_EQ (register_at (code, 1), 2);
  EXPECT_EQ (register_at (code, 2), 1);
}

// Two registers for three values.  A loop reads value 1 often, and makes value
// 0 out of itself with LATENCY.
program
loop_with_recurrence (int latency)
{
  function_sketch draft (3, 2);
  draft.start_block (1);
  draft.add ({ write (0) });
  draft.add ({ write (1) });
  draft.start_block (1000);
  draft.add ({ { 0, true, true } });
  draft.code.instructions.back ().latency = latency;
  for (int i = 0; i < 4; i++)
    {
      draft.add ({ write (2) });
      draft.add ({ read (2), { 1, true, false, any_register, load_cost } });
    }
  draft.code.add_edge ({ 0, 1, 1 });
  draft.code.add_edge ({ 1, 1, 999 });
  return draft.finish ();
}

TEST (Ranges, ARecurrenceKeepsItsRegisterIfItBoundsItsLoop)
{
  for (int latency : { 1, 20 })
    {
      program code = loop_with_recurrence (latency);
      EXPECT_EQ (recurrences (code).delay (1, 0),
                 latency == 1 ? 0 : 5 * copy_cost);
      EXPECT_EQ (recurrences (code).delay (1, 1), 0);
      allocation chosen = plan_for (code);
      int place
          = chosen.place_of (0, code.read_slot (code.blocks[1].first + 4));
      EXPECT_EQ (chosen.places[place].reg == none, latency == 1);
    }
}

TEST (Ranges, StopAtTheirBudget)
{
  budget steps (5);
  EXPECT_STREQ (allocate (loop_with_rare_call (), steps).failure,
                "it is past the size limit");
}

} // namespace
} // namespace snug::sched::ranges
