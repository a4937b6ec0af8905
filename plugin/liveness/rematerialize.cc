#include "plugin/liveness/rematerialize.h"

#include "plugin/liveness/region-builder.h"
#include "plugin/pass.h"
#include "sched/basic-orders.h"
#include "sched/checker.h"
#include "sched/repeats.h"

#include "dce.h"

namespace snug::liveness
{
namespace
{

bool
is_pseudo (const_rtx x)
{
  return REG_P (x) && !HARD_REGISTER_P (x);
}

// The address in the frame that REGNO always holds, or null.
rtx
frame_address_in (unsigned regno)
{
  if (HARD_REGISTER_NUM_P (regno) || DF_REG_DEF_COUNT (regno) != 1
      || cfun->has_nonlocal_label)
    return nullptr;
  rtx set = single_set (DF_REF_INSN (DF_REG_DEF_CHAIN (regno)));
  if (!set || SET_DEST (set) != regno_reg_rtx[regno])
    return nullptr;
  rtx sum = SET_SRC (set);
  // In a frame too large for a displacement, each use would cost extra insns.
  bool cheap
      = GET_CODE (sum) == PLUS && XEXP (sum, 0) == frame_pointer_rtx
        && CONST_INT_P (XEXP (sum, 1))
        && memory_address_p (
            word_mode, plus_constant (Pmode, stack_pointer_rtx,
                                      aligned_upper_bound (get_frame_size (),
                                                           UNITS_PER_WORD)));
  return cheap ? sum : nullptr;
}

// Puts that address into every user of REGNO that can take it.
bool
propagate_frame_address (unsigned regno)
{
  rtx address = frame_address_in (regno);
  insn_list users;
  for (df_ref use = DF_REG_USE_CHAIN (regno); address && use;
       use = DF_REF_NEXT_REG (use))
    if (NONJUMP_INSN_P (DF_REF_INSN (use))
        && asm_noperands (PATTERN (DF_REF_INSN (use))) < 0
        && recog_memoized (DF_REF_INSN (use)) >= 0)
      users.push_back (DF_REF_INSN (use));
  bool changed = false;
  for (rtx_insn *insn : users)
    changed |= validate_replace_rtx (regno_reg_rtx[regno], address, insn);
  return changed;
}

// Is X integer arithmetic on pseudos and constants that takes about a cycle?
bool
is_cheap_arithmetic (const_rtx x)
{
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, x, NONCONST)
    switch (GET_CODE (*iter))
      {
      case REG:
        if (!is_pseudo (*iter) || !SCALAR_INT_MODE_P (GET_MODE (*iter)))
          return false;
        break;
      case MULT:
        if (!CONST_INT_P (XEXP (*iter, 1)))
          return false;
        break;
      case CONST_INT:
      case SUBREG:
      case PLUS:
      case MINUS:
      case NEG:
      case NOT:
      case AND:
      case IOR:
      case XOR:
      case ASHIFT:
      case ASHIFTRT:
      case LSHIFTRT:
      case ROTATE:
      case SIGN_EXTEND:
      case ZERO_EXTEND:
        break;
      default:
        return false;
      }
  return true;
}

// Besides its one set, the instruction may clobber the condition code.
bool
is_repeatable (rtx_insn *insn)
{
  rtx pattern = PATTERN (insn);
  if (!NONJUMP_INSN_P (insn) || recog_memoized (insn) < 0
      || RTX_FRAME_RELATED_P (insn)
      || (targetm.cannot_copy_insn_p && targetm.cannot_copy_insn_p (insn)))
    return false;
  if (GET_CODE (pattern) == PARALLEL)
    {
      rtx extra = XVECEXP (pattern, 0, XVECLEN (pattern, 0) - 1);
      if (XVECLEN (pattern, 0) != 2 || GET_CODE (extra) != CLOBBER
          || !REG_P (XEXP (extra, 0)) || is_pseudo (XEXP (extra, 0))
          || GET_MODE_CLASS (GET_MODE (XEXP (extra, 0))) != MODE_CC)
        return false;
      pattern = XVECEXP (pattern, 0, 0);
    }
  if (GET_CODE (pattern) != SET || !is_pseudo (SET_DEST (pattern)))
    return false;
  machine_mode mode = GET_MODE (SET_DEST (pattern));
  return SCALAR_INT_MODE_P (mode)
         && known_le (GET_MODE_SIZE (mode), UNITS_PER_WORD)
         && is_cheap_arithmetic (SET_SRC (pattern));
}

// The hard registers that a new instruction could disturb: the condition code,
// which it may clobber, and those that its reloads may need.
HARD_REG_SET
fragile_registers (const block_region &block,
                   const std::vector<char> &repeatable)
{
  HARD_REG_SET result = {};
  for (unsigned regno : block.regnos)
    if (HARD_REGISTER_NUM_P (regno)
        && targetm.class_likely_spilled_p (REGNO_REG_CLASS (regno)))
      SET_HARD_REG_BIT (result, regno);

  df_ref def;
  for (size_t n = 0; n < repeatable.size (); n++)
    if (repeatable[n])
      FOR_EACH_INSN_DEF (def, block.members[n][0])
        if (HARD_REGISTER_NUM_P (DF_REF_REGNO (def)))
          SET_HARD_REG_BIT (result, DF_REF_REGNO (def));
  return result;
}

sched::repeat_permissions
permissions_in (basic_block bb, const block_region &block)
{
  sched::repeat_permissions allowed;
  for (int n = 0; n < block.graph.size (); n++)
    allowed.repeatable.push_back (block.members[n].size () == 1
                                  && block.graph.nodes[n].defs.size () == 1
                                  && is_repeatable (block.members[n][0]));

  auto_bitmap fragile, live;
  HARD_REG_SET hard = fragile_registers (block, allowed.repeatable);
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    if (TEST_HARD_REG_BIT (hard, regno))
      bitmap_set_bit (fragile, regno);
  bitmap_copy (live, DF_LR_OUT (bb));
  df_simulate_initialize_backwards (bb, live);
  allowed.open_before.resize (block.members.size ());
  for (int n = block.graph.size () - 1; n >= 0; n--)
    {
      for (auto insn = block.members[n].rbegin ();
           insn != block.members[n].rend (); ++insn)
        df_simulate_one_insn_backwards (bb, *insn, live);
      allowed.open_before[n] = !bitmap_intersect_p (live, fragile);
    }
  return allowed;
}

// Queues the replacement of the register FROM by TO, wherever INSN reads it.
void
queue_replacement (rtx_insn *insn, rtx *where, rtx from, rtx to)
{
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (iter, array, where, NONCONST)
    if (**iter && REG_P (**iter) && REGNO (**iter) == REGNO (from))
      validate_change (insn, *iter, to, true);
}

// Turns a plan into instructions.
class repeat_emitter
{
public:
  explicit repeat_emitter (const block_region &block) : m_block (block) {}

  void emit (const sched::repeat &step)
  {
    rtx_insn *original = m_block.members[step.original][0];
    rtx pattern = copy_insn (PATTERN (original));
    rtx set
        = GET_CODE (pattern) == PARALLEL ? XVECEXP (pattern, 0, 0) : pattern;
    for (const sched::substitution &change : step.operands)
      SET_SRC (set) = replace_rtx (SET_SRC (set), register_of (change.value),
                                   m_results[change.repeat]);
    rtx result = gen_reg_rtx_and_attrs (SET_DEST (set));
    REG_POINTER (result) = REG_POINTER (SET_DEST (set));
    SET_DEST (set) = result;
    m_results.push_back (result);
    rtx_insn *next = m_block.members[step.before][0];
    rtx_insn *copy
        = emit_insn_before_setloc (pattern, next, INSN_LOCATION (next));
    if (insn_invalid_p (copy, false))
      internal_error ("snug: a copy of insn %d is not recognized",
                      INSN_UID (original));
    trace ("  insn %d is repeated before insn %d", INSN_UID (original),
           INSN_UID (next));
  }

  // If the target rejects the new register, the old one still holds the value.
  void redirect (int n, const sched::substitution &change)
  {
    for (rtx_insn *insn : m_block.members[n])
      {
        queue_replacement (insn, &PATTERN (insn), register_of (change.value),
                           m_results[change.repeat]);
        if (apply_change_group ())
          fold_into_address (insn, m_results[change.repeat]);
      }
  }

private:
  rtx register_of (int v) const
  {
    return regno_reg_rtx[m_block.regnos[m_block.graph.values[v].variable]];
  }

  // A sum that only serves as the next instruction's address can become that
  // address.
  static void fold_into_address (rtx_insn *insn, rtx address)
  {
    rtx_insn *previous = prev_nonnote_nondebug_insn_bb (insn);
    rtx sum = previous ? single_set (previous) : nullptr,
        access = single_set (insn);
    if (!sum || !access || SET_DEST (sum) != address
        || GET_CODE (SET_SRC (sum)) != PLUS)
      return;
    for (rtx *side : { &SET_DEST (access), &SET_SRC (access) })
      if (MEM_P (*side) && XEXP (*side, 0) == address)
        validate_change (insn, &XEXP (*side, 0), copy_rtx (SET_SRC (sum)),
                         false);
  }

  const block_region &m_block;
  std::vector<rtx> m_results;
};

} // namespace

rematerializer::rematerializer (register_model &registers,
                                const machine &target)
    : m_registers (registers), m_target (target)
{
}

void
rematerializer::visit (basic_block bb)
{
  block_region block = build_region_without_edges (bb, m_registers, m_target);
  sched::spill_estimate spills = sched::estimate_whole_spills (
      block.graph, sched::current_order (block.graph));
  // IRA recomputes frame addresses itself, except in position-independent code.
  for (size_t v = 0; v < block.regnos.size (); v++)
    if ((stressing () || (flag_pic && spills.spilled[v]))
        && frame_address_in (block.regnos[v]))
      m_frame_addresses.insert (block.regnos[v]);
  if (spills.instructions == 0 && !stressing ())
    return;

  sched::repeat_plan plan = sched::plan_repeats (
      block.graph, spills, permissions_in (bb, block), stressing ());
  if (plan.repeats.empty ())
    return trace (
        "bb %d: declined to repeat: no cheap instruction would save a spill",
        bb->index);
  std::string problem = sched::check_repeats (block.graph, plan);
  if (!problem.empty ())
    return check_failed (problem.c_str ());
  if (!may_commit ())
    return;
  repeat_emitter emitter (block);
  for (const sched::repeat &step : plan.repeats)
    emitter.emit (step);
  for (int n = 0; n < block.graph.size (); n++)
    for (const sched::substitution &change : plan.operands[n])
      emitter.redirect (n, change);
  m_repeated += plan.repeats.size ();
  m_spills_saved += spills.instructions - plan.spills;
}

void
rematerializer::finish ()
{
  int addresses = 0;
  for (unsigned regno : m_frame_addresses)
    addresses += may_commit () && propagate_frame_address (regno);
  if (m_repeated)
    report_change (
        nullptr,
        "liveness repeated %d instructions of %s next to their users: %d fewer spills predicted",
        m_repeated, current_function_name (), m_spills_saved);
  if (addresses)
    report_change (
        nullptr, "liveness recomputes %d frame addresses of %s at their users",
        addresses, current_function_name ());
  if (m_repeated || addresses)
    run_fast_dce ();
}

} // namespace snug::liveness
