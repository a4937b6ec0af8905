// The renaming, reordering and timing of RISC-V vector code.

#include "sched/random.h"
#include "sched/rvv/planner.h"
#include "sched/rvv/simulator.h"

#include <gtest/gtest.h>

namespace snug::sched::rvv
{
namespace
{

using indexes = std::vector<int>;

struct operand
{
  int reg;
  int size = 1;
};

constexpr operand
x (int number)
{
  return { number };
}

constexpr operand
v (int number, int size = 1)
{
  return { first_vector_register + number, size };
}

// Makes a region from instructions on hard registers, as the plugin does.
class listing
{
public:
  listing () { m_current.fill (-1); }

  // If TIED, the last input is the merge operand, and must be the output.
  op &add (work kind, std::initializer_list<operand> outputs,
           std::initializer_list<operand> inputs = {}, bool tied = false)
  {
    op next;
    next.load.kind = kind;
    next.is_copy = kind == work::v_copy;
    if (kind == work::vsetvl)
      next.starts_config = ++configs;
    else if (next.load.is_vector ())
      next.configs = uint64_t (1) << configs;
    for (const operand &in : inputs)
      for (int i = 0; i < in.size; i++)
        {
          bool is_merge = tied && &in == inputs.end () - 1;
          next.reads.push_back ({ current (in.reg + i), is_merge, i == 0 });
          join (current (in.reg + i), current (in.reg), in.size);
        }
    for (const operand &out : outputs)
      for (int i = 0; i < out.size; i++)
        {
          int held = define (out.reg + i, code.ops.size ());
          next.writes.push_back (held);
          next.load.lmul_eighths = 8 * out.size;
          code.values[held].leads = i == 0;
          join (held, tied ? next.reads.back ().value : current (out.reg),
                out.size);
        }
    return code.ops.emplace_back (next);
  }

  // Vectors may move to the lowest ROOM registers.
  region finish (const std::vector<operand> &live_out = {}, int room = 32)
  {
    for (operand out : live_out)
      {
        int held = current (out.reg);
        code.values[held].live_out = true;
      }
    indexes number (code.values.size (), -1);
    for (size_t held = 0; held < code.values.size (); held++)
      {
        int &own = number[code.values[held].web];
        if (own < 0)
          {
            own = code.webs.size ();
            code.webs.emplace_back ();
          }
        code.values[held].web = own;
        code.webs[own].values.push_back (held);
      }
    for (web &group : code.webs)
      for (int shift = -room; shift < room; shift++)
        {
          bool fits = shift != 0;
          for (int held : group.values)
            {
              const value &member = code.values[held];
              int reg = member.reg % 32 + shift;
              fits = fits && member.reg >= v (0).reg && member.writer >= 0
                     && !member.live_out && reg >= 0 && reg < room
                     && shift % m_alignment[held] == 0;
            }
          if (fits)
            group.shifts.push_back (shift);
        }
    return code;
  }

  region code;
  int configs = 0;

private:
  int define (int reg, int writer)
  {
    int held = code.values.size ();
    code.values.push_back ({ reg, writer, held });
    m_alignment.push_back (1);
    return m_current[reg] = held;
  }
  int current (int reg)
  {
    return m_current[reg] >= 0 ? m_current[reg] : define (reg, -1);
  }
  void join (int a, int b, int alignment)
  {
    m_alignment[a] = std::max (m_alignment[a], alignment);
    int from = code.values[a].web, to = code.values[b].web;
    if (from != to)
      for (value &held : code.values)
        held.web = held.web == from ? to : held.web;
  }

  std::array<int, register_count> m_current;
  indexes m_alignment;
};

// Few registers, so that most renamings and moves would be wrong.
region
random_region (uint64_t seed, int size)
{
  constexpr int used = 8;
  random_source random (seed);
  listing text;
  indexes loads, stores;
  auto scalar = [&] { return x (1 + random.below (4)); };
  for (int index = 0; index < size - 1; index++)
    {
      int width = random.below (4) ? 1 : 2;
      auto vector
          = [&] { return v (random.below (used / width) * width, width); };
      operand out = vector (), in = vector ();
      int choice = random.below (12);
      op *added;
      if (choice < 2)
        added = &text.add (work::v_load, { out }, { scalar () });
      else if (choice < 4)
        added = &text.add (work::v_store, {}, { in, scalar () });
      else if (choice == 4)
        added = &text.add (work::v_fused, { out }, { in, out }, true);
      else if (choice == 5 && in.reg != out.reg)
        added = &text.add (work::v_copy, { out }, { in });
      else if (choice < 9)
        added = &text.add (choice % 2 ? work::v_multiply : work::v_simple,
                           { out }, { in, vector () });
      else if (choice == 9)
        added = &text.add (work::integer, { x (1 + random.below (4)) },
                           { x (1 + index % 4) });
      else if (choice == 10)
        added = &text.add (work::vsetvl, { x (1 + index % 4) }, { scalar () });
      else
        {
          added = &text.add (work::vsetvl, {}, { scalar () });
          added->removable = true;
        }
      if (choice != 4 && !added->is_copy && added->load.is_vector ())
        added->destination = false_read (random.below (3));
      if (choice >= 4)
        continue;
      for (int earlier : stores)
        added->after[earlier] = random.below (2);
      for (int earlier : loads)
        added->after[earlier] = choice >= 2 && random.below (2);
      (choice < 2 ? loads : stores).push_back (index);
    }
  text.add (work::branch, {}, { scalar () });
  for (op &next : text.code.ops)
    if (next.load.is_vector ())
      next.configs |= random.next () & ((uint64_t (2) << text.configs) - 1);
  text.code.is_loop = seed % 3 == 0;
  text.code.in_loop = seed % 3 != 2;
  std::vector<operand> live_out = { scalar () };
  for (int number = 0; number < used + 2; number++)
    if (random.below (4) == 0)
      live_out.push_back (v (number));
  return text.finish (live_out, used + 4);
}

// Runs CHANGE on a register file.  Returns the first difference from CODE.
const char *
fault (const region &code, const plan &change)
{
  for (size_t web = 0; web < code.webs.size (); web++)
    if (const indexes &allowed = code.webs[web].shifts;
        change.shifts[web] != 0
        && !std::count (allowed.begin (), allowed.end (), change.shifts[web]))
      return "a shift is not allowed";
  auto place = [&] (int held)
    { return code.values[held].reg + change.shifts[code.values[held].web]; };

  // A copy has the contents of its source, whether it runs or not.
  indexes contents, file (register_count, -1);
  for (const value &held : code.values)
    {
      contents.push_back (contents.size ());
      if (held.writer < 0)
        file[held.reg] = contents.back ();
    }
  for (const op &next : code.ops)
    for (size_t i = 0; i < next.writes.size () && next.is_copy; i++)
      contents[next.writes[i]] = contents[next.reads[i].value];

  op_set done;
  int config = 0;
  for (int index : change.order)
    {
      const op &next = code.ops[index];
      if (done[index] || (next.after & ~done).any ())
        return "an operation runs twice, or ahead of a memory access";
      done[index] = true;
      if (next.load.kind == work::branch && index != change.order.back ())
        return "the branch is not last";
      if (next.starts_config && next.starts_config < config)
        return "vsetvls change places";
      config = std::max (config, next.starts_config);
      if (!(next.configs >> config & 1))
        return "an operation runs under a wrong configuration";
      for (const op::read &read : next.reads)
        {
          if (file[place (read.value)] != contents[read.value])
            return "an operation reads a wrong value";
          for (int held : next.writes)
            if (place (held) == place (read.value)
                && code.values[held].reg != code.values[read.value].reg)
              return "a destination gains an overlap with a source";
        }
      for (int held : next.writes)
        file[place (held)] = contents[held];
    }

  for (size_t index = 0; index < code.ops.size (); index++)
    if (const op &next = code.ops[index]; next.starts_config > config)
      return "the configuration on exit differs";
    else if (!done[index] && !next.removable && !next.is_copy)
      return "an operation is missing";
  for (size_t held = 0; held < code.values.size (); held++)
    if (code.values[held].live_out
        && file[code.values[held].reg] != contents[held])
      return "a live value is not in its register on exit";
  return nullptr;
}

bool
renames (const plan &change)
{
  return change.shifts != indexes (change.shifts.size ());
}

bool
reorders (const plan &change)
{
  return !std::is_sorted (change.order.begin (), change.order.end ());
}

const core &
named (const char *name)
{
  return find_core (name, "");
}

const pipeline &
pipe_of (const char *name)
{
  return *named (name).pipelines.at (0);
}

simulator::cycle_counts
measure (const region &code, const plan &change, const pipeline &pipe,
         issue_model view, bool agnostic_reads = false, int merge_stage = 0)
{
  return simulator (code, pipe, merge_stage, view)
      .measure (change.order, change, agnostic_reads);
}

int
once (listing text, const char *name, issue_model view = issue_model::best_case)
{
  region code = text.finish ();
  return measure (code, plan (code), pipe_of (name), view).once;
}

TEST (RvvCores, AreFoundByNameThenByTuning)
{
  EXPECT_STREQ (find_core ("sifive-p670", "sifive-7-series").name,
                "sifive-p670");
  EXPECT_STREQ (find_core ("generic", "sifive-7-series").name, "generic");
  EXPECT_STREQ (find_core ("", "sifive-7-series").name, "sifive-x280");
  EXPECT_STREQ (find_core ("", "rocket").name, "generic");
  EXPECT_STREQ (find_core ("", "").name, "generic");
}

TEST (RvvCores, TimeEveryKindOfWork)
{
  ASSERT_EQ (named ("generic").pipelines.size (), 3U);
  for (const pipeline *pipe : named ("generic").pipelines)
    for (int kind = 0; kind < int (work::count); kind++)
      {
        timing time = pipe->time ({ work (kind), 1, 64 });
        EXPECT_TRUE (time.latency > 0 && time.occupancy > 0)
            << pipe->name << " " << kind;
      }
}

TEST (RvvCores, ScaleTimesWithTheData)
{
  const pipeline &x60 = pipe_of ("spacemit-x60");
  // The larger of 7 and 4 for each register.
  EXPECT_EQ (x60.time ({ work::v_multiply, 8 }).latency, 7);
  EXPECT_EQ (x60.time ({ work::v_multiply, 32 }).latency, 16);
  EXPECT_EQ (x60.time ({ work::v_mask, 64 }).latency, 4);
  // 8 for a register of 32-bit elements.
  EXPECT_EQ (x60.time ({ work::v_load_strided, 16, 8 }).latency, 64);
  EXPECT_EQ (x60.time ({ work::v_load_fields, 8, 64, 3 }).latency, 12);
}

TEST (RvvSimulator, WaitsForIssueSlotsUnitsAndOperands)
{
  // Two to a cycle, so the fifth starts in cycle 2.
  listing scalars;
  for (int number = 1; number <= 5; number++)
    scalars.add (work::integer, { x (number) });
  EXPECT_EQ (once (scalars, "spacemit-x60"), 2 + 1);

  // A load takes its unit for 3 cycles.
  listing vectors;
  vectors.add (work::v_load, { v (1) });
  vectors.add (work::v_load, { v (2) });
  EXPECT_EQ (once (vectors, "spacemit-x60"), 3 + 3);
  vectors.add (work::v_multiply, { v (3) }, { v (1), v (2) });
  EXPECT_EQ (once (vectors, "spacemit-x60"), 3 + 3 + 7);
  // Out of order, only the chain counts.
  EXPECT_EQ (once (vectors, "sifive-p670", issue_model::scoreboard), 8 + 6);
}

TEST (RvvSimulator, BypassesIntegersAndHoldsVectorsBehindAVsetvl)
{
  // Each takes 3 cycles, but an integer operand is needed 2 cycles late.
  listing text;
  text.add (work::integer, { x (1) });
  text.add (work::vsetvl, {}, { x (1) });
  EXPECT_EQ (once (text, "sifive-x280"), 1 + 3);
  text.add (work::v_simple, { v (1) });
  EXPECT_EQ (once (text, "sifive-x280"), 1 + 3 + 4);
}

TEST (RvvSimulator, OutlooksDiffer)
{
  // With results in order, the addition starts in cycle 6 and holds up the
  // rest.
  listing late;
  late.add (work::v_multiply, { v (1) });
  late.add (work::integer, { x (1) });
  late.add (work::load, { x (2) }, { x (1) });
  EXPECT_EQ (once (late, "spacemit-x60"), 6 + 1 + 4);
  EXPECT_EQ (once (late, "spacemit-x60", issue_model::scoreboard), 7);

  listing pair;
  pair.add (work::integer, { x (1) });
  pair.add (work::branch, {});
  EXPECT_EQ (once (pair, "spacemit-x60"), 1);
  EXPECT_EQ (once (pair, "spacemit-x60", issue_model::worst_case), 2);
}

TEST (RvvSimulator, CarriesValuesRoundALoop)
{
  listing text;
  text.add (work::v_multiply, { v (1) }, { v (1) });
  region code = text.finish ({ v (1) });
  code.is_loop = code.in_loop = true;
  plan same (code);
  simulator model (code, pipe_of ("spacemit-x60"), 0, issue_model::best_case);
  EXPECT_EQ (model.estimate (same.order), 7);
  EXPECT_EQ (model.measure (same.order, same, false).repeated,
             7 * simulator::passes);
}

TEST (RvvSimulator, ChargesAFalseReadUntilItIsRenamed)
{
  listing text;
  text.add (work::v_multiply, { v (1) });
  text.add (work::v_load, { v (1) }).destination
      = false_read::if_agnostic_reads;
  region code = text.finish ();
  plan change (code);
  auto cycles = [&] (bool agnostic_reads, int merge_stage)
    {
      return measure (code, change, pipe_of ("sifive-p670"),
                      issue_model::scoreboard, agnostic_reads, merge_stage)
          .once;
    };
  EXPECT_EQ (cycles (false, 0), 8);
  EXPECT_EQ (cycles (true, 0), 6 + 8);
  EXPECT_EQ (cycles (true, 2), 6 - 2 + 8);
  code.ops[1].destination = false_read::always;
  EXPECT_EQ (cycles (false, 0), 6 + 8);
  change.shifts[1] = 1;
  EXPECT_EQ (cycles (true, 0), 8);
}

TEST (RvvVsetvls, GoOnlyIfUnusedRemovableAndNotLast)
{
  listing text;
  text.add (work::vsetvl, {}).removable = true;
  text.add (work::integer, { x (1) });
  text.add (work::v_load, { v (1) }).configs = 0b1010;
  text.add (work::vsetvl, { x (2) });
  text.add (work::vsetvl, {}).removable = true;
  region code = text.finish ();
  indexes kept;
  ASSERT_TRUE (drop_unused_vsetvls (code, { 0, 1, 2, 3, 4 }, kept));
  EXPECT_EQ (kept, (indexes{ 0, 1, 2, 3, 4 }));
  ASSERT_TRUE (drop_unused_vsetvls (code, { 0, 1, 3, 4, 2 }, kept));
  EXPECT_EQ (kept, (indexes{ 1, 3, 4, 2 }));
  EXPECT_FALSE (drop_unused_vsetvls (code, { 0, 1, 3, 2, 4 }, kept));
  EXPECT_FALSE (drop_unused_vsetvls (code, { 2, 0, 1, 3, 4 }, kept));
}

// Two strips that load, multiply and store, both in v1.
region
two_strips (bool may_alias)
{
  listing text;
  for (int strip = 0; strip < 2; strip++)
    {
      op &load = text.add (work::v_load, { v (1) }, { x (1 + strip) });
      load.destination = false_read::if_agnostic_reads;
      load.after[2] = strip == 1 && may_alias;
      text.add (work::v_multiply, { v (1) }, { v (1) });
      text.add (work::v_store, {}, { v (1), x (3 + strip) });
    }
  return text.finish ();
}

TEST (RvvPlanner, OverlapsStripsUnlessTheyMayAlias)
{
  planner_settings settings = { &named ("spacemit-x60"), false, 100 };
  region code = two_strips (false);
  std::optional<proposal> best = propose (code, settings);
  ASSERT_TRUE (best);
  EXPECT_STREQ (fault (code, best->change), nullptr);
  // Twice 3 + 7 + 3, against once that and the second load.
  EXPECT_EQ (best->gain, "26 to 16 modelled cycles on spacemit-x60");
  EXPECT_FALSE (propose (two_strips (true), settings));
  settings.effort = 0;
  EXPECT_FALSE (propose (code, settings));
}

TEST (RvvPlanner, RenamesOnlyWhereTheCoreReads)
{
  region code = two_strips (false);
  const core *p670 = &named ("sifive-p670");
  EXPECT_FALSE (propose (code, { p670, false, 100 }));
  std::optional<proposal> best = propose (code, { p670, true, 100 });
  ASSERT_TRUE (best);
  EXPECT_STREQ (fault (code, best->change), nullptr);
  EXPECT_FALSE (reorders (best->change));
  // The second 8 + 6 + 8 no longer waits for the first product.
  EXPECT_EQ (
      best->gain,
      "36 to 22 modelled cycles on sifive-p670, if agnostic writes read");
}

TEST (RvvPlanner, RemovesACopyUnlessItsSourceLivesOn)
{
  listing text;
  text.add (work::v_load, { v (2, 2) });
  text.add (work::v_copy, { v (8, 2) }, { v (2, 2) });
  listing needed = text;
  region code = text.finish ({ v (8), v (9) });
  std::optional<proposal> fewer = propose_fewer_copies (code);
  ASSERT_TRUE (fewer);
  EXPECT_EQ (fewer->change.order, indexes{ 0 });
  EXPECT_EQ (fewer->change.shifts, (indexes{ 6, 0 }));

  needed.add (work::v_fused, { v (8, 2) }, { v (8, 2) }, true);
  needed.add (work::v_store, {}, { v (2, 2) });
  EXPECT_FALSE (propose_fewer_copies (needed.finish ({ v (8), v (9) })));
}

// The counts in the next tests show that the plans do something to check.
TEST (RvvPlanner, RandomPlansDoTheSame)
{
  int renamed = 0, reordered = 0, shortened = 0;
  for (int seed = 0; seed < 150; seed++)
    {
      region code
          = random_region (seed, seed % 50 ? 4 + seed % 30 : max_region_ops);
      plan change = propose_at_random (code, seed).change;
      ASSERT_STREQ (fault (code, change), nullptr) << seed;
      renamed += renames (change);
      reordered += reorders (change);
      shortened += change.order.size () < code.ops.size ();
    }
  EXPECT_GE (std::min ({ renamed, reordered, shortened }), 30);
}

TEST (RvvPlanner, PlansWithFewerCopiesDoTheSame)
{
  int proposals = 0;
  for (int seed = 0; seed < 200; seed++)
    {
      region code = random_region (seed, 4 + seed % 30);
      if (std::optional<proposal> fewer = propose_fewer_copies (code))
        {
          ASSERT_STREQ (fault (code, fewer->change), nullptr) << seed;
          EXPECT_LT (fewer->change.order.size (), code.ops.size ()) << seed;
          EXPECT_FALSE (reorders (fewer->change)) << seed;
          proposals++;
        }
    }
  EXPECT_GE (proposals, 30);
}

// Checks that CHANGE loses on none of the planner's models.  Does it win?
bool
wins (const region &code, const plan &change, const planner_settings &settings)
{
  bool is_faster = false;
  auto compare = [&] (const pipeline &pipe, issue_model old_view,
                      issue_model new_view, bool reads)
    {
      auto before = measure (code, plan (code), pipe, old_view, reads);
      auto after = measure (code, change, pipe, new_view, reads);
      // An order that stays as it is need not hold up in the worst case.
      EXPECT_TRUE ((old_view != new_view && !reorders (change))
                   || ((!code.in_loop || after.repeated <= before.repeated)
                       && (code.is_loop || after.once <= before.once)
                       && after.behind_stall <= before.behind_stall))
          << pipe.name << " " << int (new_view);
      is_faster |= code.in_loop ? after.repeated < before.repeated
                                : after.once < before.once;
    };
  for (const pipeline *pipe : settings.target->pipelines)
    {
      if (pipe->in_order)
        compare (*pipe, issue_model::best_case, issue_model::worst_case, false);
      // Only the first in-order pipeline is also timed as a scoreboard.
      if (!pipe->in_order || pipe == settings.target->pipelines[0])
        compare (*pipe, issue_model::scoreboard, issue_model::scoreboard,
                 settings.agnostic_reads);
    }
  return is_faster;
}

TEST (RvvPlanner, ProposalsDoTheSameAndLoseOnNoModel)
{
  const char *cores[]
      = { "generic", "spacemit-x60", "sifive-x280", "sifive-p670" };
  int reordered = 0, only_renamed = 0;
  // These seeds include the rare plans that lose only behind a stall.
  for (int seed = 420; seed < 620; seed++)
    {
      SCOPED_TRACE (seed);
      region code = random_region (seed, 4 + seed % 29);
      planner_settings settings
          = { &named (cores[seed % 4]), seed % 8 < 4, seed % 5 ? 100 : 0 };
      std::optional<proposal> best = propose (code, settings);
      if (!best)
        continue;
      const plan &change = best->change;
      ASSERT_STREQ (fault (code, change), nullptr);
      EXPECT_TRUE (wins (code, change, settings));
      EXPECT_TRUE (settings.effort > 0 || !reorders (change));
      (reorders (change) ? reordered : only_renamed)++;
    }
  EXPECT_GE (std::min (reordered, only_renamed), 20);
}

TEST (RvvPlanner, RandomPlansDependOnlyOnTheSeed)
{
  region code = random_region (1, 30);
  plan first = propose_at_random (code, 1).change;
  EXPECT_NE (propose_at_random (code, 2).change.order, first.order);
  plan again = propose_at_random (code, 1).change;
  EXPECT_EQ (again.order, first.order);
  EXPECT_EQ (again.shifts, first.shifts);
}

} // namespace
} // namespace snug::sched::rvv
