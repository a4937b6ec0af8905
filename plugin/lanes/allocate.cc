// IRA sees a tuple as one register, live from its first member to its last, so
// it keeps most copies into and out of tuples.  This allocator sees lanes, and
// lets lanes with equal values share a register.  It never spills: a region
// that does not fit stays with GCC.

#include "plugin/lanes/allocate.h"

#include "plugin/lanes/layout.h"
#include "plugin/lanes/rewrite.h"
#include "plugin/lanes/snapshot.h"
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
  int64_t margin = current.is_estimate ? 0 : result.total.weight / 6;
  cost padded = result.total;
  padded.weight += margin;
  padded.moves += current.is_estimate ? 0
                                      : result.total.moves / 6
                                            + std::min (result.total.saves, 3);
  return padded.beats (current.total);
}

// Allocates one region.  Returns nothing if rewriting failed half-way.
std::optional<bool>
allocate_region (flow &function, const std::vector<block *> &region,
                 const forecast &baseline, register_set &saved,
                 bitmap rewritten)
{
  cost stock;
  for (block *where : region)
    stock += baseline.blocks[where->bb->index];
  bool is_forced = stressing () || baseline.early_allocator_fails;
  int first = region[0]->bb->index;
  region_graph graph (function, region);
  const char *obstacle = graph.build ();
  if (!obstacle && graph.problem.groups.size () == bank_size)
    return false;
  graph.problem.callee_saved = callee_saved () & ~saved;
  graph.problem.save_weight = move_weight (ENTRY_BLOCK_PTR_FOR_FN (cfun));
  std::optional<std::vector<int>> registers;
  if (!obstacle)
    registers = colour (graph.problem, get_options ().stress);
  if (!registers)
    {
      trace ("  region of block %d declined: %s", first,
             obstacle ? obstacle : "no registers were found");
      return false;
    }

  cost ours;
  for (const colouring_problem::wish &wish : graph.problem.wishes)
    if (!is_met (wish, *registers))
      ours += { 1, wish.weight, 0 };
  trace ("  region of block %d: %d moves in place of %d", first, ours.moves,
         stock.moves);
  if (!is_forced && ours.weight > stock.weight)
    return false;

  for (size_t variable = bank_size; variable < registers->size (); variable++)
    saved |= 1U << (*registers)[variable];
  for (block *where : region)
    for (const step &next : where->steps)
      for (const operand &op : next.operands)
        if (rtx reg = SUBREG_P (*op.place) ? SUBREG_REG (*op.place) : *op.place;
            !HARD_REGISTER_P (reg))
          bitmap_set_bit (rewritten, REGNO (reg));
  if (rewrite (function, graph, *registers))
    return true;
  trace ("  region of block %d declined: an insn rejects its registers", first);
  return {};
}

} // namespace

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

std::optional<int>
allocate (const forecast &baseline,
          const std::function<bool (basic_block)> &is_wanted)
{
  flow function;
  if (!function.analyze ())
    {
      trace ("  declined: the function is past the size limit");
      return 0;
    }
  checker proof;
  auto_bitmap rewritten;
  register_set saved = 0;
  int changed = 0;
  for (const std::vector<block *> &region : function.regions)
    if (std::any_of (region.begin (), region.end (),
                     [&] (block *where) { return is_wanted (where->bb); }))
      {
        std::optional<bool> result
            = allocate_region (function, region, baseline, saved, rewritten);
        if (!result)
          return {};
        changed += *result;
      }
  if (!changed)
    return 0;
  forget_pseudos (rewritten);
  verdict result = proof.check ();
  if (result == verdict::right)
    return changed;
  if (result == verdict::wrong)
    check_failed ("an insn would read another value after allocation");
  trace ("  declined: the allocation could not be proved right");
  return {};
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
      snapshot trial;
      trace ("trying to %s", option.name);
      if (!option.apply ())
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
          if (!may_commit ())
            return nullptr;
          trial.keep ();
          keep_layout (current, result);
          current = result;
          return best;
        }
    }
  if (!best || !may_commit ())
    return nullptr;
  snapshot final;
  trace ("choosing to %s", best->name);
  if (!best->apply ())
    return nullptr;
  final.keep ();
  keep_layout (current, best_result);
  current = best_result;
  return best;
}

} // namespace snug::lanes
