// IRA sees a tuple as one register, live from its first member to its last, so
// it keeps most copies into and out of tuples.  This allocator sees lanes, and
// lets lanes with equal values share a register.  It never spills: a region
// that does not fit stays with GCC.

#include "plugin/vector/lanes/allocate.h"

#include "plugin/vector/lanes/rewrite.h"
#include "plugin/rtl/changes.h"

namespace snug::lanes
{
namespace
{

constexpr int max_insns = 50000;

// Is RESULT known to leave no move?
bool
is_perfect (const estimate &result)
{
  return result.total.moves == 0 && !result.is_lower_bound;
}

// Later passes remove some moves and duplicate others, so the more moves
// remain, the more must be saved to be sure.  Shrink-wrapping duplicates the
// restoring of registers.
bool
is_clear_gain (const estimate &result, const estimate &current)
{
  constexpr int doubted_share = 6, max_duplicated_restores = 3;
  cost padded = result.total;
  if (!current.is_lower_bound)
    {
      padded.weight += padded.weight / doubted_share;
      padded.moves += padded.moves / doubted_share
                      + std::min (padded.saves, max_duplicated_restores);
    }
  return padded.beats (current.total);
}

// The insn that stands for REGION in a report.
rtx_insn *
hottest_insn (const std::vector<block *> &region)
{
  rtx_insn *best = nullptr;
  for (const block *where : region)
    for (const step &next : where->steps)
      if (INSN_HAS_LOCATION (next.insn)
          && (!best || where->bb->count > BLOCK_FOR_INSN (best)->count))
        best = next.insn;
  return best;
}

// The REGISTERS that pseudos have.
register_set
in_use (const std::vector<int> &registers)
{
  register_set result = 0;
  for (size_t variable = bank_size; variable < registers.size (); variable++)
    result |= 1U << registers[variable];
  return result;
}

// Allocates the regions of one function.
class allocator
{
public:
  // Without a BASELINE, see allocate_instead_of_ira.
  allocator (rtl::transaction &change, const estimate *baseline,
             region_filter filter, int insns_per_move, refusals &refused)
      : m_change (change), m_baseline (baseline), m_filter (std::move (filter)),
        m_insns_per_move (insns_per_move), m_refused (refused)
  {
    gcc_assert (baseline || insns_per_move > 0);
  }
  bool run (const std::function<bool (basic_block)> &is_wanted);
  const tally &total () const { return m_total; }

private:
  using region = std::vector<block *>;

  bool decline (const region &blocks, obstacle why);
  tally count (const region &blocks, const region_graph &graph,
               const std::vector<int> &registers) const;
  const char *objection (const region &blocks, const tally &ours) const;
  std::optional<bool> allocate_region (const region &blocks);
  void end_lives_at (const std::vector<const block *> &entries);

  rtl::transaction &m_change;
  const estimate *m_baseline;
  region_filter m_filter;
  int m_insns_per_move;
  refusals &m_refused;
  flow m_flow;
  register_set m_saved = 0;
  tally m_total;
};

// Records WHY the region BLOCKS stays with GCC.  Returns false.
bool
allocator::decline (const region &blocks, obstacle why)
{
  trace ("  region of block %d declined: %s", blocks[0]->bb->index, why.reason);
  if (!why.insn || !INSN_HAS_LOCATION (why.insn))
    why.insn = hottest_insn (blocks);
  m_refused.add (blocks[0]->bb, why);
  return false;
}

// What REGISTERS cost in the region BLOCKS, whose graph is GRAPH.
tally
allocator::count (const region &blocks, const region_graph &graph,
                  const std::vector<int> &registers) const
{
  tally result;
  for (const colouring_problem::hint &hint : graph.problem.hints)
    if (!hint.is_met (registers))
      result.moves++, result.cost += hint.weight;
  if (m_baseline)
    return result;

  // A result takes a register beside those that are live before it.
  int needed = graph.pressure + 1
               - (bank_size - popcount_hwi (graph.problem.callee_saved));
  result.cost
      += graph.problem.save_weight
         * popcount_hwi (in_use (registers) & graph.problem.callee_saved);
  result.unavoidable = unavoidable_cost (graph.problem)
                       + graph.problem.save_weight * std::max (needed, 0);
  for (const block *where : blocks)
    for (const step &next : where->steps)
      if (next.kind != step::copy && next.kind != step::undefine)
        result.margin += move_weight (where->bb);
  result.margin /= m_insns_per_move;
  return result;
}

// What speaks against an allocation that costs OURS, or null.
const char *
allocator::objection (const region &blocks, const tally &ours) const
{
  int first = blocks[0]->bb->index;
  if (!m_baseline)
    {
      trace ("  region of block %d: %d moves, cost %" PRId64
             ", unavoidable %" PRId64 ", margin %" PRId64,
             first, ours.moves, ours.cost, ours.unavoidable, ours.margin);
      return ours.cost > ours.unavoidable + ours.margin
                 ? "the registers that were found need moves that IRA may avoid"
                 : nullptr;
    }
  cost stock;
  for (const block *where : blocks)
    stock += m_baseline->blocks[where->bb->index];
  trace ("  region of block %d: %d moves in place of %d", first, ours.moves,
         stock.moves);
  return ours.cost > stock.weight && !m_baseline->early_allocator_fails
             ? "the registers that were found need more moves than GCC is known to"
             : nullptr;
}

// Returns nothing if rewriting failed half-way.
std::optional<bool>
allocator::allocate_region (const region &blocks)
{
  region_graph graph (m_flow, blocks);
  std::optional<obstacle> why = graph.build ();
  if (m_filter && !m_filter (blocks, graph.pressure))
    return false;
  if (why)
    return decline (blocks, *why);
  if (graph.problem.groups.size () == bank_size)
    return false;
  graph.problem.callee_saved = callee_saved () & ~m_saved;
  graph.problem.save_weight = move_weight (ENTRY_BLOCK_PTR_FOR_FN (cfun));
  std::optional<std::vector<int>> registers
      = graph.solve (get_options ().stress);
  if (!registers)
    return decline (blocks, { no_colouring, nullptr });

  gcc_assert (registers->size () == graph.problem.variables.size ());
  tally ours = count (blocks, graph, *registers);
  if (const char *reason = objection (blocks, ours); reason && !stressing ())
    return decline (blocks, { reason, nullptr });

  m_saved |= in_use (*registers);
  if (!rewrite (m_change, graph, *registers))
    {
      decline (blocks, { "an instruction rejects its registers", nullptr });
      return {};
    }
  m_refused.remove (blocks[0]->bb);
  m_total.moves += ours.moves;
  m_total.cost += ours.cost;
  m_total.unavoidable += ours.unavoidable;
  m_total.margin += ours.margin;
  return true;
}

// A lane that is read without having been set would look live to IRA all the
// way back through the regions that are left to it.
void
allocator::end_lives_at (const std::vector<const block *> &entries)
{
  if (!rtl::has_insn (sets_vector_pseudo))
    return;
  df_analyze ();
  for (const block *where : entries)
    for (int reg = 0; reg < bank_size; reg++)
      if (unsigned int regno = bank::first_regno () + reg;
          bitmap_bit_p (DF_LR_IN (where->bb), regno) && (m_saved >> reg & 1)
          && !std::count (where->live_in.begin (), where->live_in.end (), reg))
        m_change.insert_after (gen_rtx_CLOBBER (VOIDmode, regno_reg_rtx[regno]),
                               bb_note (where->bb), UNKNOWN_LOCATION);
}

// Allocates each region that has a block for which IS_WANTED holds.  Returns
// false if it took none, or left its work half done.
bool
allocator::run (const std::function<bool (basic_block)> &is_wanted)
{
  if (!m_flow.analyze ())
    {
      trace ("  declined: the function is past the size limit");
      m_refused.add (ENTRY_BLOCK_PTR_FOR_FN (cfun),
                     { "the function is past the size limit", nullptr });
      return false;
    }
  std::vector<const block *> entries;
  bool changed = false;
  for (const region &blocks : m_flow.regions)
    if (std::any_of (blocks.begin (), blocks.end (),
                     [&] (block *where) { return is_wanted (where->bb); }))
      {
        std::optional<bool> result = allocate_region (blocks);
        if (!result)
          return false;
        changed |= *result;
        for (const block *where : blocks)
          if (*result
              && (where->live_in.empty ()
                  || where->live_in.back () < bank_size))
            entries.push_back (where);
      }
  if (changed)
    end_lives_at (entries);
  return changed;
}

} // namespace

void
refusals::add (basic_block first, const obstacle &why)
{
  m_by_region.emplace (first->index, why);
}

bool
refusals::has (const char *reason) const
{
  return std::any_of (m_by_region.begin (), m_by_region.end (),
                      [&] (const auto &entry)
                        { return entry.second.reason == reason; });
}

bool
refusals::report (const char *what) const
{
  for (const auto &[block, why] : m_by_region)
    report_missed (why.insn, "%s are left alone: %s", what, why.reason);
  return !m_by_region.empty ();
}

void
report_no_plan (const char *what, const rtx_insn *insn, const refusals &refused,
                const estimate &stock)
{
  if (refused.report (what) || out_of_changes ())
    return;
  report_missed (
      insn,
      stock.is_lower_bound
          ? "%s are left alone: GCC needs an estimated %d moves or more, and no plan is sure to need fewer"
          : "%s are left alone: no plan clearly beats GCC's estimated %d moves",
      what, stock.total.moves);
}

const char *
function_obstacle ()
{
  if (BYTES_BIG_ENDIAN)
    return "the target is big-endian";
  if (cfun->calls_setjmp || cfun->has_nonlocal_label)
    return "the function has non-local control flow";
  int insns = 0, vector_insns = 0;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn)
        && (++insns > max_insns
            || (!find_references (insn).empty ()
                && ++vector_insns > get_options ().lane_limit)))
      return "the function is past the size limit";
  return nullptr;
}

bool
allocate (rtl::transaction &change, const estimate &baseline,
          const std::function<bool (basic_block)> &is_wanted, refusals &refused)
{
  return allocator (change, &baseline, nullptr, 0, refused).run (is_wanted);
}

void
tally::report (const char *what) const
{
  report_change (nullptr,
                 "choose registers for %s: %d moves remain, cost %" PRId64
                 "; the limit is an estimated minimum of %" PRId64
                 " plus %" PRId64,
                 what, moves, cost, unavoidable, margin);
}

std::optional<tally>
allocate_instead_of_ira (rtl::transaction &change,
                         const std::function<bool (basic_block)> &is_wanted,
                         const region_filter &filter, int insns_per_move,
                         refusals &refused)
{
  allocator one (change, nullptr, filter, insns_per_move, refused);
  if (!one.run (is_wanted))
    return {};
  return one.total ();
}

bool
commit_best (const std::vector<plan> &plans, const estimate &stock,
             const rtx_insn *insn, bool must_be_perfect)
{
  const plan *best = nullptr;
  estimate best_result = stock;
  auto is_better = [&] (const plan &option, const estimate &result)
    {
      if (result.early_allocator_fails && !stock.early_allocator_fails)
        return false;
      if (stressing ())
        return !best || (&option - best + get_options ().stress) % 2 == 0;
      if ((result.is_lower_bound && option.moves_insns)
          || (must_be_perfect && !is_perfect (result)))
        return false;
      // Nothing is known about IRA alone, except that it does badly.
      if (best_result.early_allocator_fails && !result.is_lower_bound)
        return true;
      return result.total.beats (best_result.total)
             && (stock.early_allocator_fails || is_clear_gain (result, stock));
    };
  auto commit = [&] (rtl::transaction &change)
    {
      if (!change.commit ())
        return false;
      report_change (
          insn,
          "%s: %d moves in place of %s%d, estimated cost %" PRId64
          " -> %" PRId64 "%s",
          best->name, best_result.total.moves,
          stock.is_lower_bound ? "at least " : "", stock.total.moves,
          stock.total.weighted (), best_result.total.weighted (),
          stock.early_allocator_fails ? ", as early_ra is not safe here" : "");
      return true;
    };
  for (const plan &option : plans)
    {
      rtl::transaction trial;
      trace ("trying to %s", option.name);
      if (!option.apply (trial))
        continue;
      estimate result = estimate_moves ();
      trace ("  %s%d moves and %d saves; GCC would have %s%d and %d",
             result.is_lower_bound ? "at least " : "", result.total.moves,
             result.total.saves, stock.is_lower_bound ? "at least " : "",
             stock.total.moves, stock.total.saves);
      if (!is_better (option, result))
        continue;
      best = &option;
      best_result = result;
      if (is_perfect (result) && !stressing ())
        return commit (trial);
    }
  if (!best)
    return false;
  rtl::transaction change;
  trace ("choosing to %s", best->name);
  return best->apply (change) && commit (change);
}

} // namespace snug::lanes
