#include "plugin/rtl/constraints.h"

#include "plugin/rtl/register-rules.h"

namespace snug::rtl
{
namespace
{

rtx
register_in (rtx x)
{
  return REG_P (strip_subreg (x)) ? strip_subreg (x) : nullptr;
}

// Can FORM take its operand in SLOT, without loading that first?
bool
takes_operand (const alternative &form, int slot)
{
  const operand_alternative &rule = form.rules[slot];
  rtx x = form.operand (slot);
  if (rule.anything_ok || rule.is_address || GET_CODE (x) == SCRATCH)
    return true;
  if (register_in (x))
    return form.class_of (slot) != NO_REGS;
  return MEM_P (x) ? rule.memory_ok : form.accepts (slot, x);
}

// Is operand I of the extracted instruction a constant that it cannot take, and
// that no kind of register can be loaded with?
bool
goes_to_pool (int i)
{
  rtx x = recog_data.operand[i];
  if (!CONST_SCALAR_INT_P (x) && !CONST_DOUBLE_P (x)
      && GET_CODE (x) != CONST_VECTOR)
    return false;
  return *recog_data.constraints[i]
         && targetm.preferred_reload_class (x, ALL_REGS) == NO_REGS
         && asm_operand_ok (x, recog_data.constraints[i], nullptr) <= 0;
}

} // namespace

reg_class
alternative::class_of (int slot) const
{
  reg_class named = alternative_class (rules, slot);
  return named == NO_REGS && rules[slot].anything_ok ? ALL_REGS : named;
}

bool
alternative::allows (int slot, unsigned int regno, machine_mode mode) const
{
  return can_hold (regno, mode)
         && in_hard_reg_set_p (reg_class_contents[class_of (slot)], mode, regno)
         && passes_register_filters (rules, slot, regno);
}

bool
alternative::accepts (int slot, rtx x) const
{
  if (rules[slot].anything_ok)
    return true;
  for (const char *next = rules[slot].constraint; *next && *next != ',';
       next += CONSTRAINT_LEN (*next, next))
    if (constraint_num kind = lookup_constraint (next);
        *next == 'g'
        || (kind != CONSTRAINT__UNKNOWN
            && get_constraint_type (kind) != CT_REGISTER
            && constraint_satisfied_p (x, kind)))
      return true;
  return false;
}

int
commutative_operand ()
{
  for (int i = 0; i + 1 < recog_data.n_operands; i++)
    if (*recog_data.constraints[i] == '%')
      return i;
  return -1;
}

std::vector<alternative>
alternatives_of (rtx_insn *insn, alternative_mask mask)
{
  std::vector<alternative> found;
  if (recog_data.n_alternatives == 0)
    return found;
  preprocess_constraints (insn);
  for (int i = 0; i < recog_data.n_alternatives; i++)
    if (TEST_BIT (mask, i))
      found.push_back ({ i, -1, &recog_op_alt[i * recog_data.n_operands] });
  if (int first = commutative_operand (); first >= 0)
    for (size_t i = 0, count = found.size (); i < count; i++)
      found.push_back ({ found[i].number, first, found[i].rules });
  return found;
}

alternative
matched_alternative (rtx_insn *insn)
{
  extract_constrain_insn (insn);
  preprocess_constraints (insn);
  return { which_alternative, -1, which_op_alt () };
}

bool
is_valid (rtx_insn *insn)
{
  rtx pattern = PATTERN (insn);
  if (GET_CODE (pattern) == USE || GET_CODE (pattern) == CLOBBER)
    return true;
  if (asm_noperands (pattern) >= 0)
    return check_asm_operands (pattern);
  auto as_for_lra = accept_former_scratches ();
  return recog (pattern, insn, nullptr) >= 0
         && (!reload_completed || fits_constraints (insn));
}

bool
fits_constraints (rtx_insn *insn)
{
  extract_insn (insn);
  return constrain_operands (reload_completed,
                             get_preferred_alternatives (insn));
}

bool
needs_literal_pool (rtx_insn *insn)
{
  if (recog_memoized (insn) < 0)
    return false;
  extract_insn (insn);
  for (int i = 0; i < recog_data.n_operands; i++)
    if (goes_to_pool (i))
      return true;
  return false;
}

std::vector<unsigned>
overwritten_registers (rtx_insn *insn)
{
  if (!NONJUMP_INSN_P (insn) || recog_memoized (insn) < 0)
    return {};
  extract_insn (insn);
  int count = static_cast<unsigned char> (recog_data.n_operands);
  if (count < 2 || recog_data.operand_type[0] == OP_IN
      || !register_in (recog_data.operand[0]))
    return {};
  std::vector<unsigned> result;
  for (const alternative &form :
       alternatives_of (insn, get_preferred_alternatives (insn)))
    {
      bool usable = true;
      for (int i = 0; usable && i < count; i++)
        usable = takes_operand (form, i);
      if (!usable)
        continue;
      if (form.rules[0].matched < 0)
        return {};
      if (rtx tied = register_in (form.operand (form.rules[0].matched)))
        result.push_back (REGNO (tied));
    }
  return result;
}

} // namespace snug::rtl
