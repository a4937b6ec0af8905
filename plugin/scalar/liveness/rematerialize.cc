#include "plugin/scalar/liveness/rematerialize.h"

#include "plugin/scalar/liveness/region-builder.h"
#include "plugin/rtl/changes.h"
#include "plugin/rtl/rematerializable.h"
#include "plugin/rtl/transaction.h"
#include "sched/order/basic-orders.h"
#include "sched/spill/remat.h"

namespace snug::liveness
{
namespace
{

// The address in the frame that REGNO always holds, or null.
rtx
frame_address_in (unsigned regno)
{
  if (HARD_REGISTER_NUM_P (regno) || DF_REG_DEF_COUNT (regno) != 1
      || cfun->has_nonlocal_label || rtl::may_be_unset (regno_reg_rtx[regno]))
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

// The instructions that might take the address that REGNO holds.
insn_list
plain_users_of (unsigned regno)
{
  // GCC would simplify a part of the address beyond recognition.
  auto is_part = [&] (const_rtx x)
    { return SUBREG_P (x) && SUBREG_REG (x) == regno_reg_rtx[regno]; };
  insn_list users;
  for (df_ref use = DF_REG_USE_CHAIN (regno); use; use = DF_REF_NEXT_REG (use))
    if (rtx_insn *insn = DF_REF_INSN (use);
        NONJUMP_INSN_P (insn) && recog_memoized (insn) >= 0
        && !insn_could_throw_p (insn)
        && !rtl::has_part (PATTERN (insn), is_part))
      users.push_back (insn);
  return users;
}

// Puts the addresses that REGNOS hold into their users.  Returns how many.
int
propagate_frame_addresses (const std::set<unsigned> &regnos)
{
  if (regnos.empty () || rtl::has_insn (rtl::replaces_frame))
    return 0;
  std::vector<basic_block> blocks;
  for (unsigned regno : regnos)
    for (rtx_insn *insn : plain_users_of (regno))
      blocks.push_back (BLOCK_FOR_INSN (insn));
  rtl::transaction change (blocks);
  int count = 0;
  for (unsigned regno : regnos)
    {
      bool changed = false;
      rtx address = frame_address_in (regno);
      for (rtx_insn *insn : address ? plain_users_of (regno) : insn_list ())
        changed |= change.substitute (insn, regno_reg_rtx[regno], address);
      count += changed;
    }
  return count > 0 && change.commit () ? count : 0;
}

// The hard registers that a new instruction could disturb: the condition code,
// which it may clobber, and those that its reloads may need.
HARD_REG_SET
fragile_registers (const block_region &block,
                   const std::vector<char> &rematerializable)
{
  HARD_REG_SET result = {};
  for (unsigned regno : block.regnos)
    if (HARD_REGISTER_NUM_P (regno)
        && targetm.class_likely_spilled_p (REGNO_REG_CLASS (regno)))
      SET_HARD_REG_BIT (result, regno);

  df_ref def;
  for (size_t n = 0; n < rematerializable.size (); n++)
    if (rematerializable[n])
      FOR_EACH_INSN_DEF (def, block.members[n][0])
        if (HARD_REGISTER_NUM_P (DF_REF_REGNO (def)))
          SET_HARD_REG_BIT (result, DF_REF_REGNO (def));
  return result;
}

sched::remat_permissions
permissions_in (basic_block bb, const block_region &block)
{
  sched::remat_permissions allowed;
  for (int n = 0; n < block.graph.size (); n++)
    allowed.rematerializable.push_back (
        block.members[n].size () == 1 && block.graph.nodes[n].defs.size () == 1
        && rtl::rematerializable_set (block.members[n][0]));

  auto_bitmap fragile, live;
  HARD_REG_SET hard = fragile_registers (block, allowed.rematerializable);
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

// Turns a plan into instructions.
class remat_emitter
{
public:
  remat_emitter (const block_region &block, rtl::transaction &change)
      : m_block (block), m_change (change)
  {
  }

  // A copy may match no pattern, as when the original names its result again
  // among its operands.  It is then dropped, and so are those that need it.
  void emit (const sched::remat &step)
  {
    rtx_insn *original = m_block.members[step.original][0];
    rtx_insn *next = m_block.members[step.before][0];
    rtx pattern = copy_insn (PATTERN (original));
    rtx set
        = GET_CODE (pattern) == PARALLEL ? XVECEXP (pattern, 0, 0) : pattern;
    bool has_operands = true;
    for (const sched::substitution &operand : step.operands)
      if (rtx result = m_results[operand.remat])
        SET_SRC (set)
            = replace_rtx (SET_SRC (set), register_of (operand.value), result);
      else
        has_operands = false;
    rtx result = gen_reg_rtx_and_attrs (SET_DEST (set));
    REG_POINTER (result) = REG_POINTER (SET_DEST (set));
    SET_DEST (set) = result;
    bool is_made
        = has_operands
          && m_change.insert_before (pattern, next, INSN_LOCATION (next));
    m_results.push_back (is_made ? result : nullptr);
    trace (
        is_made
            ? "  insn %d is rematerialized before insn %d"
            : "  insn %d is not rematerialized before insn %d: the copy matches no pattern",
        INSN_UID (original), INSN_UID (next));
  }

  // If the target rejects the new register, the old one still holds the value.
  void redirect (int n, const sched::substitution &operand)
  {
    rtx result = m_results[operand.remat];
    for (rtx_insn *insn : m_block.members[n])
      if (result
          && m_change.replace_reads (insn, register_of (operand.value), result))
        fold_into_address (insn, result);
  }

  int remats_made () const
  {
    return m_results.size ()
           - std::count (m_results.begin (), m_results.end (), nullptr);
  }

private:
  rtx register_of (int v) const
  {
    return regno_reg_rtx[m_block.regnos[m_block.graph.values[v].variable]];
  }

  // A sum that only serves as the next instruction's address can become that
  // address.
  void fold_into_address (rtx_insn *insn, rtx address)
  {
    rtx_insn *previous = prev_nonnote_nondebug_insn_bb (insn);
    rtx sum = previous ? single_set (previous) : nullptr,
        access = single_set (insn);
    if (!sum || !access || SET_DEST (sum) != address
        || GET_CODE (SET_SRC (sum)) != PLUS)
      return;
    for (rtx *side : { &SET_DEST (access), &SET_SRC (access) })
      if (MEM_P (*side) && XEXP (*side, 0) == address)
        m_change.replace (insn, { { &XEXP (*side, 0), SET_SRC (sum) } });
  }

  const block_region &m_block;
  rtl::transaction &m_change;
  std::vector<rtx> m_results;
};

} // namespace

rematerializer::rematerializer (register_model &registers,
                                const target::description &target)
    : m_registers (registers), m_target (target)
{
}

void
rematerializer::visit (basic_block bb)
{
  block_region block = build_region_without_edges (bb, m_registers, m_target);
  sched::order_profile profile (block.graph,
                                sched::current_order (block.graph));
  sched::spill_estimate spills
      = sched::estimate_whole_spills (block.graph, profile);
  // IRA recomputes frame addresses itself, except in position-independent code.
  for (size_t v = 0; v < block.regnos.size (); v++)
    if ((stressing () || (flag_pic && spills.spilled[v]))
        && frame_address_in (block.regnos[v]))
      m_frame_addresses.insert (block.regnos[v]);
  if (spills.instructions == 0 && !stressing ())
    return;

  sched::remat_plan plan = sched::plan_remats (
      block.graph, profile, spills, permissions_in (bb, block), stressing ());
  if (plan.remats.empty ())
    return trace (
        "bb %d: declined to rematerialize: no cheap instruction would save a spill",
        bb->index);
  rtl::transaction change ({ bb });
  remat_emitter emitter (block, change);
  for (const sched::remat &step : plan.remats)
    emitter.emit (step);
  for (int n = 0; n < block.graph.size (); n++)
    for (const sched::substitution &operand : plan.operands[n])
      emitter.redirect (n, operand);
  if (emitter.remats_made () == 0 || !change.commit ())
    return;
  m_rematerialized += emitter.remats_made ();
  trace ("bb %d rematerializes %d instructions: predicted spills %d -> %d",
         bb->index, emitter.remats_made (), spills.instructions, plan.spills);
}

void
rematerializer::finish ()
{
  int addresses = propagate_frame_addresses (m_frame_addresses);
  if (m_rematerialized)
    report_change (nullptr,
                   "rematerialized %d instructions of %s next to their users",
                   m_rematerialized, current_function_name ());
  if (addresses)
    report_change (nullptr,
                   "recomputes %d frame addresses of %s at their users",
                   addresses, current_function_name ());
  if (m_rematerialized || addresses)
    rtl::remove_dead_code ();
}

} // namespace snug::liveness
