#include "plugin/rtl/constraints.h"

namespace snug::rtl
{
namespace
{

rtx
register_in (rtx x)
{
  return REG_P (strip_subreg (x)) ? strip_subreg (x) : nullptr;
}

// Can FORM take X as its operand I, without loading X first?
bool
takes_operand (const operand_alternative *form, int i, rtx x)
{
  const operand_alternative &rule = form[i];
  if (rule.anything_ok || rule.is_address || GET_CODE (x) == SCRATCH)
    return true;
  if (register_in (x))
    return form[rule.matches >= 0 ? rule.matches : i].cl != NO_REGS;
  if (MEM_P (x))
    return rule.memory_ok;
  std::string letters (rule.constraint, strcspn (rule.constraint, ","));
  return rule.matches < 0 && asm_operand_ok (x, letters.c_str (), nullptr) > 0;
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

std::vector<std::vector<rtx>>
operand_orders ()
{
  std::vector<std::vector<rtx>> orders
      = { { recog_data.operand, recog_data.operand + recog_data.n_operands } };
  for (int i = 0; i + 1 < recog_data.n_operands; i++)
    if (*recog_data.constraints[i] == '%')
      {
        orders.push_back (orders[0]);
        std::swap (orders.back ()[i], orders.back ()[i + 1]);
      }
  return orders;
}

bool
is_valid (rtx_insn *insn)
{
  rtx pattern = PATTERN (insn);
  if (GET_CODE (pattern) == USE || GET_CODE (pattern) == CLOBBER)
    return true;
  if (asm_noperands (pattern) >= 0)
    return check_asm_operands (pattern);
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
  alternative_mask preferred = get_preferred_alternatives (insn);
  preprocess_constraints (insn);

  std::vector<unsigned> result;
  for (const std::vector<rtx> &operands : operand_orders ())
    for (int a = 0; a < recog_data.n_alternatives; a++)
      {
        const operand_alternative *form = &recog_op_alt[ptrdiff_t{ a } * count];
        bool usable = TEST_BIT (preferred, a);
        for (int i = 0; usable && i < count; i++)
          usable = takes_operand (form, i, operands[i]);
        if (!usable)
          continue;
        if (form[0].matched < 0)
          return {};
        if (rtx tied = register_in (operands[form[0].matched]))
          result.push_back (REGNO (tied));
      }
  return result;
}

} // namespace snug::rtl
