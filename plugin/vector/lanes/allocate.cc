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

// Allocates the regions of one function.
class allocator
{
public:
  // Without a BASELINE, a region is taken if few moves remain.
  allocator (rtl::transaction &change, const estimate *baseline,
             region_filter filter, refusals &refused)
      : m_change (change), m_baseline (baseline), m_filter (std::move (filter)),
        m_refused (refused)
  {
  }
  bool run (const std::function<bool (basic_block)> &is_wanted);
  int moves () const { return m_moves; }

private:
  using region = std::vector<block *>;

  bool decline (const region &blocks, obstacle why);
  const char *objection (const region &blocks, const cost &ours) const;
  std::optional<bool> allocate_region (const region &blocks);
  void end_lives_at (const std::vector<const block *> &entries);

  rtl::transaction &m_change;
  const estimate *m_baseline;
  region_filter m_filter;
  refusals &m_refused;
  flow m_flow;
  register_set m_saved = 0;
  int m_moves = 0;
};

bool
allocator::decline (const region &blocks, obstacle why)
{
  trace ("  region of block %d declined: %s", blocks[0]->bb->index, why.reason);
  if (!why.insn || !INSN_HAS_LOCATION (why.insn))
    why.insn = hottest_insn (blocks);
  m_refused.add (blocks[0]->bb, why);
  return false;
}

// What speaks against an allocation that costs OURS, or null.
const char *
allocator::objection (const region &blocks, const cost &ours) const
{
  int first = blocks[0]->bb->index;
  if (!m_baseline)
    {
      constexpr int steps_per_move = 4;
      int64_t work = 0;
      for (const block *where : blocks)
        for (const step &next : where->steps)
          if (next.kind != step::copy && next.kind != step::undefine)
            work += move_weight (where->bb);
      trace ("  region of block %d: %d moves", first, ours.moves);
      return ours.weight * steps_per_move > work
                 ? "the registers that were found need too many moves"
                 : nullptr;
    }
  cost stock;
  for (const block *where : blocks)
    stock += m_baseline->blocks[where->bb->index];
  trace ("  region of block %d: %d moves in place of %d", first, ours.moves,
         stock.moves);
  return ours.weight > stock.weight && !m_baseline->early_allocator_fails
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
    return decline (blocks, { "no registers were found", nullptr });

  cost ours;
  for (const colouring_problem::hint &hint : graph.problem.hints)
    if (!hint.is_met (*registers))
      ours += { 1, hint.weight, 0 };
  if (const char *reason = objection (blocks, ours); reason && !stressing ())
    return decline (blocks, { reason, nullptr });

  for (size_t variable = bank_size; variable < registers->size (); variable++)
    m_saved |= 1U << (*registers)[variable];
  if (!rewrite (m_change, graph, *registers))
    {
      decline (blocks, { "an instruction rejects its registers", nullptr });
      return {};
    }
  m_refused.remove (blocks[0]->bb);
  m_moves += ours.moves;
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
          ? "%s are left alone: GCC needs at least %d moves, and no plan is sure to need fewer"
          : "%s are left alone: no plan clearly beats GCC's %d moves",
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
  return allocator (change, &baseline, nullptr, refused).run (is_wanted);
}

std::optional<int>
allocate_instead_of_ira (rtl::transaction &change,
                     const std::function<bool (basic_block)> &is_wanted,
                     const region_filter &filter, refusals &refused)
{
  allocator one (change, nullptr, filter, refused);
  if (!one.run (is_wanted))
    return {};
  return one.moves ();
}

const plan *
commit_best (const std::vector<plan> &plans, estimate &current,
             bool must_be_perfect)
{
  const plan *best = nullptr;
  estimate best_result = current;
  auto is_better = [&] (const plan &option, const estimate &result)
    {
      if (result.early_allocator_fails && !current.early_allocator_fails)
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
             && (current.early_allocator_fails
                 || is_clear_gain (result, current));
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
             result.total.saves, current.is_lower_bound ? "at least " : "",
             current.total.moves, current.total.saves);
      if (!is_better (option, result))
        continue;
      best = &option;
      best_result = result;
      if (is_perfect (result) && !stressing ())
        {
          if (!trial.commit ())
            return nullptr;
          current = result;
          return best;
        }
    }
  if (!best)
    return nullptr;
  rtl::transaction change;
  trace ("choosing to %s", best->name);
  if (!best->apply (change) || !change.commit ())
    return nullptr;
  current = best_result;
  return best;
}

} // namespace snug::lanes
