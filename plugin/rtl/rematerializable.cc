#include "plugin/rtl/rematerializable.h"

namespace snug::rtl
{
namespace
{

bool
is_word_or_less (machine_mode mode)
{
  return SCALAR_INT_MODE_P (mode)
         && known_le (GET_MODE_SIZE (mode), UNITS_PER_WORD);
}

// Does X, a part of an expression, take more than about a cycle, or more than
// integer pseudos?
bool
is_expensive (const_rtx x)
{
  switch (GET_CODE (x))
    {
    case REG:
      return !is_pseudo (x) || !SCALAR_INT_MODE_P (GET_MODE (x));
    case MULT:
      return !CONST_INT_P (XEXP (x, 1));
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
      return false;
    default:
      return true;
    }
}

bool
is_plain_operand (rtx x)
{
  rtx reg = strip_subreg (x);
  return CONST_INT_P (x)
         || (REG_P (reg) && is_word_or_less (GET_MODE (reg))
             && !paradoxical_subreg_p (x)
             && (x == reg || subreg_lowpart_p (x)));
}

bool
is_flags_clobber (const_rtx x)
{
  return GET_CODE (x) == CLOBBER && REG_P (XEXP (x, 0))
         && is_flags_register (REGNO (XEXP (x, 0)));
}

} // namespace

bool
is_flags_register (unsigned int regno)
{
  unsigned int first, second;
  return targetm.fixed_condition_code_regs (&first, &second)
         && (regno == first || regno == second);
}

bool
may_be_unset (const_rtx x)
{
  return is_pseudo (x)
         && bitmap_bit_p (DF_LR_OUT (ENTRY_BLOCK_PTR_FOR_FN (cfun)), REGNO (x));
}

bool
can_copy (rtx_insn *insn)
{
  return recog_memoized (insn) >= 0 && !control_flow_insn_p (insn)
         && !(targetm.cannot_copy_insn_p && targetm.cannot_copy_insn_p (insn));
}

rtx
rematerializable_set (rtx_insn *insn)
{
  rtx set = PATTERN (insn);
  if (GET_CODE (set) == PARALLEL && XVECLEN (set, 0) == 2
      && is_flags_clobber (XVECEXP (set, 0, 1)))
    set = XVECEXP (set, 0, 0);
  if (!NONJUMP_INSN_P (insn) || GET_CODE (set) != SET
      || RTX_FRAME_RELATED_P (insn) || !is_pseudo (SET_DEST (set)))
    return nullptr;
  // What a narrow operation leaves in the rest of the word may be in use.
  machine_mode mode = GET_MODE (SET_DEST (set));
  if (!is_word_or_less (mode) || has_part (SET_SRC (set), is_expensive)
      || (fills_word (mode) && carried_mode (SET_DEST (set)) != mode))
    return nullptr;
  return can_copy (insn) ? set : nullptr;
}

rtx
single_operation (rtx_insn *insn)
{
  rtx set = rematerializable_set (insn);
  rtx x = set ? SET_SRC (set) : nullptr;
  return x && (UNARY_P (x) || ARITHMETIC_P (x))
                 && !fills_word (GET_MODE (SET_DEST (set)))
                 && !reg_mentioned_p (SET_DEST (set), x)
                 && is_plain_operand (XEXP (x, 0))
                 && (UNARY_P (x) || is_plain_operand (XEXP (x, 1)))
             ? set
             : nullptr;
}

} // namespace snug::rtl
