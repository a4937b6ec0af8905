#include "plugin/target/s390-compares.h"

#include "plugin/rtl/operands.h"

namespace snug::target
{

rtx
widened_compare (rtx x)
{
  if (GET_CODE (x) != COMPARE || !CONST_INT_P (XEXP (x, 1))
      || (GET_MODE (x) != CCUmode && GET_MODE (x) != CCZmode))
    return nullptr;
  rtx narrow = XEXP (x, 0);
  machine_mode mode = GET_MODE (narrow);
  if ((mode != QImode && mode != HImode)
      || !(MEM_P (narrow) || REG_P (rtl::strip_subreg (narrow))))
    return nullptr;
  return gen_rtx_COMPARE (
      GET_MODE (x), gen_rtx_ZERO_EXTEND (SImode, narrow),
      GEN_INT (UINTVAL (XEXP (x, 1)) & GET_MODE_MASK (mode)));
}

machine_mode
condition_mode (rtx_code code)
{
  if (code == EQ || code == NE)
    return CCZmode;
  return unsigned_condition_p (code) ? CCUmode : CCSmode;
}

rtx
compare_for (rtx test)
{
  return gen_rtx_COMPARE (condition_mode (GET_CODE (test)), XEXP (test, 0),
                          XEXP (test, 1));
}

rtx *
fused_condition (rtx_insn *insn)
{
  rtx pattern = PATTERN (insn);
  if (!JUMP_P (insn) || GET_CODE (pattern) != PARALLEL
      || XVECLEN (pattern, 0) != 2 || !any_condjump_p (insn)
      || GET_CODE (XVECEXP (pattern, 0, 1)) != CLOBBER)
    return nullptr;
  rtx *test = &XEXP (SET_SRC (XVECEXP (pattern, 0, 0)), 0);
  return COMPARISON_P (*test) && SCALAR_INT_MODE_P (GET_MODE (XEXP (*test, 0)))
             ? test
             : nullptr;
}

} // namespace snug::target
