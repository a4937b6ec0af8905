// IRA sees a tuple as one register, live from its first member to its last, so
// it keeps most copies into and out of tuples.  This allocator sees lanes, and
// lets lanes with equal values share a register.  It never spills: a region
// that does not fit stays with GCC.

#include "plugin/lanes/allocate.h"

#include "plugin/lanes/layout.h"
#include "plugin/lanes/rewrite.h"
#include "plugin/pass.h"

namespace snug::lanes
{
namespace
{

constexpr int max_insns = 50000;

opt_pass *later_pass;

bool
is_met (const colouring_problem::wish &wish, const std::vector<int> &registers)
{
  return std::any_of (wish.partners.begin (), wish.partners.end (), [&] (int p)
                        { return registers[p] == registers[wish.variable]; });
}

bool
is_perfect (const forecast &result)
{
  return result.total.moves == 0 && !result.is_estimate;
}

// Later passes remove some moves and duplicate others, so the more moves
// remain, the more must be saved to be sure.  Shrink-wrapping duplicates the
// restoring of registers.
bool
is_clear_gain (const forecast &result, const forecast &current)
{
  constexpr int doubted_share = 6, max_duplicated_restores = 3;
  cost padded = result.total;
  if (!current.is_estimate)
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

// Allocates one region.  Returns nothing if rewriting failed half-way.
std::optional<bool>
allocate_region (rtl::transaction &change, flow &function,
                 const std::vector<block *> &region, const forecast &baseline,
                 register_set &saved, refusals &refused)
{
  cost stock;
  for (block *where : region)
    stock += baseline.blocks[where->bb->index];
  bool is_forced = stressing () || baseline.early_allocator_fails;
  int first = region[0]->bb->index;
  region_graph graph (function, region);
  auto decline = [&] (obstacle why)
    {
      trace ("  region of block %d declined: %s", first, why.reason);
      if (!why.insn || !INSN_HAS_LOCATION (why.insn))
        why.insn = hottest_insn (region);
      refused.add (region[0]->bb, why);
      return false;
    };
  if (std::optional<obstacle> why = graph.build ())
    return decline (*why);
  if (graph.problem.groups.size () == bank_size)
    return false;
  graph.problem.callee_saved = callee_saved () & ~saved;
  graph.problem.save_weight = move_weight (ENTRY_BLOCK_PTR_FOR_FN (cfun));
  std::optional<std::vector<int>> registers
      = colour (graph.problem, get_options ().stress);
  if (!registers)
    return decline ({ "no registers were found", nullptr });

  cost ours;
  for (const colouring_problem::wish &wish : graph.problem.wishes)
    if (!is_met (wish, *registers))
      ours += { 1, wish.weight, 0 };
  trace ("  region of block %d: %d moves in place of %d", first, ours.moves,
         stock.moves);
  if (!is_forced && ours.weight > stock.weight)
    return decline (
        { "the registers that were found need more moves than GCC is known to",
          nullptr });

  for (size_t variable = bank_size; variable < registers->size (); variable++)
    saved |= 1U << (*registers)[variable];
  if (rewrite (change, graph, *registers))
    {
      refused.remove (region[0]->bb);
      return true;
    }
  decline ({ "an instruction rejects its registers", nullptr });
  return {};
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
                const forecast &stock)
{
  if (refused.report (what) || out_of_changes ())
    return;
  report_missed (
      insn,
      stock.is_estimate
          ? "%s are left alone: GCC needs at least %d moves, and no plan is sure to need fewer"
          : "%s are left alone: no plan clearly beats GCC's %d moves",
      what, stock.total.moves);
}

void
set_later_pass (opt_pass *later)
{
  later_pass = later;
}

bool
has_later_pass ()
{
  return later_pass && later_pass->gate (cfun);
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
allocate (rtl::transaction &change, const forecast &baseline,
          const std::function<bool (basic_block)> &is_wanted, refusals &refused)
{
  flow function;
  if (!function.analyze ())
    {
      trace ("  declined: the function is past the size limit");
      refused.add (ENTRY_BLOCK_PTR_FOR_FN (cfun),
                   { "the function is past the size limit", nullptr });
      return false;
    }
  register_set saved = 0;
  bool changed = false;
  for (const std::vector<block *> &region : function.regions)
    if (std::any_of (region.begin (), region.end (),
                     [&] (block *where) { return is_wanted (where->bb); }))
      {
        std::optional<bool> result = allocate_region (change, function, region,
                                                      baseline, saved, refused);
        if (!result)
          return false;
        changed |= *result;
      }
  return changed;
}

const plan *
commit_best (const std::vector<plan> &plans, forecast &current,
             bool must_be_perfect)
{
  const plan *best = nullptr;
  forecast best_result = current;
  auto is_better = [&] (const plan &option, const forecast &result)
    {
      if (result.early_allocator_fails && !current.early_allocator_fails)
        return false;
      if (stressing ())
        return !best || (&option - best + get_options ().stress) % 2 == 0;
      if ((result.is_estimate && option.moves_insns)
          || (must_be_perfect && !is_perfect (result)))
        return false;
      // Nothing is known about IRA alone, except that it does badly.
      if (best_result.early_allocator_fails && !result.is_estimate)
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
      forecast result = make_forecast ();
      trace ("  %s%d moves and %d saves; GCC would have %s%d and %d",
             result.is_estimate ? "at least " : "", result.total.moves,
             result.total.saves, current.is_estimate ? "at least " : "",
             current.total.moves, current.total.saves);
      if (!is_better (option, result))
        continue;
      best = &option;
      best_result = result;
      if (is_perfect (result) && !stressing ())
        {
          if (!trial.commit ())
            return nullptr;
          keep_layout (current, result);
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
  keep_layout (current, best_result);
  current = best_result;
  return best;
}

} // namespace snug::lanes
