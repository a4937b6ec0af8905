#include "plugin/scalar/ranges/bank.h"

#include "plugin/rtl/constraints.h"
#include "plugin/rtl/register-rules.h"
#include "plugin/rtl/rematerializable.h"
#include "plugin/rtl/stack-guard.h"
#include "plugin/target/description.h"

namespace snug::ranges
{
namespace
{

bool
is_general (int regno)
{
  return regno >= 0
         && TEST_HARD_REG_BIT (reg_class_contents[GENERAL_REGS], regno);
}

// A call's list of uses and the unwinder's notes name registers too.
bool
can_be_renamed (df_ref ref)
{
  if (DF_REF_IS_ARTIFICIAL (ref))
    return false;
  rtx_insn *insn = DF_REF_INSN (ref);
  if (DEBUG_INSN_P (insn))
    return true;
  return DF_REF_LOC (ref) && !RTX_FRAME_RELATED_P (insn)
         && known_le (GET_MODE_SIZE (GET_MODE (DF_REF_REG (ref))),
                      UNITS_PER_WORD)
         && !(CALL_P (insn)
              && reg_mentioned_p (DF_REF_REAL_REG (ref),
                                  CALL_INSN_FUNCTION_USAGE (insn)));
}

bool
is_member (unsigned int regno)
{
  rtx reg = regno_reg_rtx[regno];
  if (!reg || !REG_P (reg) || DF_REG_DEF_COUNT (regno) == 0
      || !SCALAR_INT_MODE_P (GET_MODE (reg))
      || maybe_gt (GET_MODE_SIZE (GET_MODE (reg)), UNITS_PER_WORD))
    return false;
  reg_class wanted = reg_preferred_class (regno);
  if (!is_general (reg_renumber[regno]) && wanted != NO_REGS
      && !reg_classes_intersect_p (wanted, GENERAL_REGS))
    return false;
  for (df_ref chain : { DF_REG_DEF_CHAIN (regno), DF_REG_USE_CHAIN (regno) })
    for (df_ref ref = chain; ref; ref = DF_REF_NEXT_REG (ref))
      if (!can_be_renamed (ref))
        return false;
  // A copy or a slot would lose the further bits.
  return rtl::carried_mode (reg) == GET_MODE (reg);
}

// What LRA would put in place of REGNO, if that depends on no other pseudo.
rtx
equivalent_of (unsigned int regno, const rtx_insn *definition)
{
  const ira_reg_equiv_s &known = ira_reg_equiv[regno];
  if (!known.defined_p || !known.init_insns || known.init_insns->next ()
      || known.init_insns->insn () != definition)
    return nullptr;
  rtx x = known.memory     ? known.memory
          : known.constant ? known.constant
                           : known.invariant;
  return rtl::has_part (x, rtl::is_pseudo) ? nullptr : x;
}

member
describe (unsigned int regno)
{
  member result = { regno_reg_rtx[regno] };
  if (DF_REG_DEF_COUNT (regno) != 1 || rtl::may_be_unset (result.reg))
    return result;
  rtx_insn *insn = DF_REF_INSN (DF_REG_DEF_CHAIN (regno));
  rtx set = single_set (insn);
  if (!set || SET_DEST (set) != result.reg || control_flow_insn_p (insn))
    return result;

  result.definition = insn;
  int length = std::max (1, insn_cost (insn, true) / COSTS_N_INSNS (1));
  rtx equal = equivalent_of (regno, insn);
  if (equal && MEM_P (equal))
    result.from = source::equivalent;
  else if (length > 2)
    return result;
  else if (set == PATTERN (insn) && CONSTANT_P (SET_SRC (set)))
    {
      result.from = source::constant;
      result.load_cost = length * solver::copy_cost;
    }
  else if (equal)
    {
      // A symbol's address is made in two steps, or this would be the first.
      result.from = source::equivalent;
      result.load_cost = (CONSTANT_P (equal) ? 2 : 1) * solver::copy_cost;
    }
  return result;
}

} // namespace

bank::bank () : m_values (max_reg_num (), none), m_held (m_values.size ())
{
  // LRA sets the literal pool's register aside, even if IRA has not.
  unsigned int taken_later = target::describe ().pool_register;
  if (taken_later != INVALID_REGNUM && !crtl->uses_const_pool
      && !rtl::has_insn (rtl::needs_literal_pool))
    taken_later = INVALID_REGNUM;
  for (int i = 0; i < ira_class_hard_regs_num[GENERAL_REGS]; i++)
    if (unsigned int regno = ira_class_hard_regs[GENERAL_REGS][i];
        !TEST_HARD_REG_BIT (ira_no_alloc_regs, regno)
        && rtl::can_hold (regno, word_mode) && regno != taken_later
        && registers.size () < solver::max_registers)
      {
        // Dataflow calls a register live that may yet be the frame pointer.
        if (!TEST_HARD_REG_BIT (eliminable_regset, regno))
          m_held[regno] = register_set{ 1 } << registers.size ();
        registers.push_back (regno);
      }
  for (int wanted = 0; wanted < N_REG_CLASSES; wanted++)
    m_classes[wanted] = subset (reg_class_contents[wanted]);

  std::set<unsigned int> guard_address = rtl::guard_address_pseudos ();
  for (unsigned int regno = FIRST_PSEUDO_REGISTER; regno < DF_REG_SIZE (df);
       regno++)
    if (is_member (regno) && !guard_address.count (regno))
      {
        m_values[regno] = members.size ();
        members.push_back (describe (regno));
      }
    else if (int hard = reg_renumber[regno]; hard >= 0)
      m_held[regno] = covered (hard, PSEUDO_REGNO_MODE (regno));
}

register_set
bank::covered (unsigned int regno, machine_mode mode) const
{
  HARD_REG_SET set = {};
  add_to_hard_reg_set (&set, mode, regno);
  return subset (set);
}

register_set
bank::subset (const_hard_reg_set set) const
{
  register_set result = 0;
  for (size_t bit = 0; bit < registers.size (); bit++)
    if (TEST_HARD_REG_BIT (set, registers[bit]))
      result |= register_set{ 1 } << bit;
  return result;
}

} // namespace snug::ranges
