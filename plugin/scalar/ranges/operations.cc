#include "plugin/scalar/ranges/operations.h"

#include "plugin/rtl/effects.h"

namespace snug::ranges
{
namespace
{

bool
is_word_or_less (machine_mode mode)
{
  return SCALAR_INT_MODE_P (mode)
         && known_le (GET_MODE_SIZE (mode), UNITS_PER_WORD);
}

bool
is_plain_operand (rtx x)
{
  rtx reg = rtl::strip_subreg (x);
  return CONST_INT_P (x)
         || (rtl::is_pseudo (reg) && is_word_or_less (GET_MODE (reg))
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

rtx
plain_operation (rtx_insn *insn)
{
  rtx set = PATTERN (insn);
  if (GET_CODE (set) == PARALLEL && XVECLEN (set, 0) == 2
      && is_flags_clobber (XVECEXP (set, 0, 1)))
    set = XVECEXP (set, 0, 0);
  if (!NONJUMP_INSN_P (insn) || GET_CODE (set) != SET
      || RTX_FRAME_RELATED_P (insn) || control_flow_insn_p (insn))
    return nullptr;
  rtx result = SET_DEST (set), x = SET_SRC (set);
  // What a narrow operation leaves in the rest of the word may be in use.
  if (!rtl::is_pseudo (result) || !is_word_or_less (GET_MODE (result))
      || rtl::fills_word (GET_MODE (result)) || reg_mentioned_p (result, x)
      || rtl::is_division (x) || may_trap_p (x))
    return nullptr;
  return (UNARY_P (x) || ARITHMETIC_P (x)) && is_plain_operand (XEXP (x, 0))
                 && (UNARY_P (x) || is_plain_operand (XEXP (x, 1)))
             ? set
             : nullptr;
}

} // namespace snug::ranges
