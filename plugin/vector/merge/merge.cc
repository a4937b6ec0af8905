// The merge pass: makes RVV code respect the reads of merge operands.
//
// A vector instruction reads its old destination under the undisturbed
// policies, and on some cores under the agnostic ones too.  The allocator takes
// the lowest free register each time, and intrinsics carry no alias
// information, so strips over distinct arrays end up in one chain:
//
//      vle32.v   v1,(a1)               vle32.v   v3,(a1)
//      vfmul.vf  v1,v1,fa0             vle32.v   v5,(a3)
//      vse32.v   v1,(a0)       ->      vfmul.vf  v4,v3,fa0
//      vle32.v   v1,(a3)               vfmul.vf  v1,v5,fa0
//      vfmul.vf  v1,v1,fa0             vse32.v   v4,(a0)
//      vse32.v   v1,(a2)               vse32.v   v1,(a2)
//
// It runs after sched2, when registers, policies and the order to
// beat are all known.  It renames and reorders each run of instructions, and
// keeps the result if the core's model says that it is faster.

#include "plugin/compat.h"

#include "plugin/vector/merge/merge.h"

#include "plugin/vector/merge/alias.h"
#include "plugin/vector/merge/haifa.h"
#include "sched/rvv/planner.h"
#include "plugin/vector/merge/rtl-region.h"
#include "plugin/rtl/changes.h"

namespace snug::merge
{
namespace
{

// A function with more vector instructions is left as it is.
constexpr int max_vector_insns = 20000;
// Fewer have nothing to overlap with, unless they run again.
constexpr int min_vector_insns_outside_loops = 3;
// A backward jump over more blocks is not taken for a loop.
constexpr int max_loop_blocks = 16;

struct block_facts
{
  int vector_insns = 0;
  // The size of the shortest loop around this block, or 0.
  int loop_blocks = 0;
};

// Hand-written assembly often keeps data in vector registers from one statement
// to the next without telling GCC, and works as long as GCC has no use for
// them.
bool
names_vector_register (const rtx_insn *insn)
{
  if (!rtl::is_asm (insn))
    return false;
  rtx body = PATTERN (insn);
  const char *text = "";
  if (rtx operands = extract_asm_operands (body))
    text = ASM_OPERANDS_TEMPLATE (operands);
  else if (GET_CODE (body) == PARALLEL)
    body = XVECEXP (body, 0, 0);
  if (GET_CODE (body) == ASM_INPUT)
    text = XSTR (body, 0);
  for (const char *at = text; (at = strchr (at, 'v')); at++)
    if (ISDIGIT (at[1]) && (at == text || !ISALNUM (at[-1])))
      return true;
  return false;
}

// The facts of each block, by index.  A loop is what a backward jump spans.
std::vector<block_facts>
describe_blocks ()
{
  std::vector<block_facts> facts (last_basic_block_for_fn (cfun));
  basic_block tail;
  FOR_EACH_BB_FN (tail, cfun)
    {
      for (rtx_insn *insn : rtl::insns_of (tail))
        facts[tail->index].vector_insns += is_vector_insn (insn);
      basic_block head = tail;
      for (int size = 1; size <= max_loop_blocks && head->prev_bb;
           size++, head = head->prev_bb)
        if (find_edge (tail, head))
          for (basic_block bb = head; bb != tail->next_bb; bb = bb->next_bb)
            if (int &least = facts[bb->index].loop_blocks;
                !least || size < least)
              least = size;
    }
  return facts;
}

// Cuts BB at the instructions that cannot move, and at the size limits.
std::vector<insn_run>
split_into_runs (basic_block bb, vtype in_force)
{
  std::vector<insn_run> runs;
  bool open = false;
  int vsetvls = 0;
  rtx_insn *insn;
  FOR_BB_INSNS (bb, insn)
    {
      if (DEBUG_INSN_P (insn)
          || (NOTE_P (insn) && NOTE_KIND (insn) == NOTE_INSN_DELETED))
        continue;
      if (dump_file && is_vector_insn (insn))
        trace_reads (insn, *describe (insn, &in_force));
      if (!INSN_P (insn) || !can_move (insn))
        open = false;
      else
        {
          if (!open || runs.back ().insns.size () == max_region_ops
              || vsetvls == max_region_configs - 1)
            {
              runs.push_back ({ {}, {}, in_force });
              vsetvls = 0;
            }
          open = true;
          runs.back ().insns.push_back (insn);
          vsetvls += kind_of (insn) == work::vsetvl;
        }
      in_force.step (insn);
    }

  auto_bitmap live;
  bitmap_copy (live, DF_LR_OUT (bb));
  df_simulate_initialize_backwards (bb, live);
  insn = BB_END (bb);
  for (auto run = runs.rbegin (); run != runs.rend (); ++run)
    {
      for (; insn != run->insns.back (); insn = PREV_INSN (insn))
        df_simulate_one_insn_backwards (bb, insn, live);
      REG_SET_TO_HARD_REG_SET (run->live_out, live);
    }
  return runs;
}

// The first that RUN still has, or null.
rtx_insn *
first_vector_insn (const insn_run &run)
{
  auto found
      = std::find_if (run.insns.begin (), run.insns.end (), [] (rtx_insn *insn)
                        { return !insn->deleted () && is_vector_insn (insn); });
  return found == run.insns.end () ? nullptr : *found;
}

// Improves the runs of one block, in one transaction.
class block_editor
{
public:
  explicit block_editor (basic_block bb) : m_bb (bb), m_change ({ bb })
  {
    for (rtx_insn *insn : rtl::insns_of (bb))
      expose_copy (m_change, insn);
  }
  void remove_copies (rtl_region &where);
  void improve (const rtl_region &where);
  void finish ();

private:
  void apply (const rtl_region &where, const proposal &best);

  basic_block m_bb;
  rtl::transaction m_change;
  bool m_is_whole = true;
  std::vector<std::pair<rtx_insn *, proposal>> m_applied;
};

// Edits WHERE as BEST says.  Only finish () keeps and reports that.
void
block_editor::apply (const rtl_region &where, const proposal &best)
{
  m_is_whole &= carry_out (m_change, where, best.change);
  m_applied.emplace_back (first_vector_insn (where.run), best);
}

// Removes the copies that renaming makes needless, and updates WHERE.
void
block_editor::remove_copies (rtl_region &where)
{
  std::optional<proposal> fewer = propose_fewer_copies (where.code);
  if (!fewer || fewer->change.order.empty ())
    return;
  apply (where, *fewer);
  insn_run rest = where.run;
  rest.insns.clear ();
  for (int index : fewer->change.order)
    rest.insns.push_back (where.run.insns[index]);
  where = rtl_region (rest);
}

// Renames and reorders WHERE, if that is faster.
void
block_editor::improve (const rtl_region &where)
{
  int effort
      = flag_schedule_insns_after_reload ? get_options ().merge_effort : 0;
  std::optional<proposal> best;
  if (stressing ())
    best = propose_at_random (where.code,
                              (uint64_t{ 1 } << 32) * get_options ().stress
                                  + m_bb->index);
  else
    best
        = propose (where.code, { &current_core (), agnostic_reads (), effort });
  if (best)
    apply (where, *best);
  else
    report_missed (first_vector_insn (where.run),
                   "no faster registers or order found for %s",
                   current_core ().name);
}

// Commits all edits of the block and reports them, or none.
void
block_editor::finish ()
{
  object_oracle oracle;
  if (!m_is_whole)
    return report_missed (
        nullptr, "an instruction of block %d rejects its new registers",
        m_bb->index);
  if (m_applied.empty () || !m_change.commit (oracle))
    return;
  for (const auto &[insn, best] : m_applied)
    {
      const std::vector<int> &shifts = best.change.shifts;
      const std::vector<int> &order = best.change.order;
      report_change (
          insn, "%d renamed, order %s: %s",
          int (shifts.size () - std::count (shifts.begin (), shifts.end (), 0)),
          std::is_sorted (order.begin (), order.end ()) ? "kept" : "changed",
          best.gain.c_str ());
    }
}

// Improves the runs of BB that have enough vector instructions.
void
improve_block (basic_block bb, const vtype &on_entry, const block_facts &own)
{
  block_editor editor (bb);
  std::vector<insn_run> runs = split_into_runs (bb, on_entry);
  for (const insn_run &run : runs)
    if (std::count_if (run.insns.begin (), run.insns.end (), is_vector_insn)
        >= (own.loop_blocks ? 1 : min_vector_insns_outside_loops))
      {
        rtl_region where (run);
        editor.remove_copies (where);
        where.code.in_loop = own.loop_blocks;
        where.code.is_loop = own.loop_blocks == 1 && runs.size () == 1;
        editor.improve (where);
      }
  editor.finish ();
}

// XTheadVector has other encodings, policies and overlap rules.
bool
applies ()
{
  return TARGET_VECTOR && !TARGET_XTHEADVECTOR;
}

} // namespace

void
prepare ()
{
  if (!applies () || out_of_changes ())
    return;
  record_pointers ();
  feed_scheduler ();
}

void
run ()
{
  bool uses_vectors = false;
  for (int regno = V_REG_FIRST; regno <= V_REG_LAST; regno++)
    uses_vectors |= df_regs_ever_live_p (regno);
  if (!applies () || !uses_vectors)
    return;
  if (rtl::has_insn (names_vector_register))
    return report_missed (nullptr, "an asm names a vector register");

  std::vector<block_facts> facts = describe_blocks ();
  int total = 0;
  for (const block_facts &block : facts)
    total += block.vector_insns;
  if (total > max_vector_insns)
    return report_missed (nullptr, "more than %d vector instructions",
                          max_vector_insns);
  trace ("core %s, merge-read=%s", current_core ().name,
         agnostic_reads () ? "always" : "tu");
  df_analyze ();
  std::vector<vtype> on_entry = vtypes_on_entry ();
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    if (facts[bb->index].vector_insns)
      improve_block (bb, on_entry[bb->index], facts[bb->index]);
}

} // namespace snug::merge
