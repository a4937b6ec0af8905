// Any change before combine can lead it to two kinds of wrong pattern.
//
// Four take the carry out of an addition with carry for the test
// "c + a + b < a".  The two differ if b has all bits set and c is 1.
//
// "memory ^= memory" and its kin work a byte at a time, which is wrong if the
// two words overlap in part.

#include "plugin/target/s390-passes.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/effects.h"
#include "plugin/rtl/function-state.h"
#include "plugin/rtl/operands.h"

namespace snug::target
{
namespace
{

bool
adds_carry (const_rtx x)
{
  if (GET_CODE (x) != PLUS)
    return false;
  rtx term = XEXP (x, 0);
  while (GET_CODE (term) == ZERO_EXTEND || GET_CODE (term) == SIGN_EXTEND)
    term = XEXP (term, 0);
  return COMPARISON_P (term);
}

bool
is_wrong_test (const_rtx x)
{
  return GET_CODE (x) == COMPARE && GET_MODE (x) == CCL1mode
         && rtl::has_part (x, adds_carry);
}

bool
is_unaligned_word (const_rtx x)
{
  return MEM_P (x) && SCALAR_INT_MODE_P (GET_MODE (x))
         && !is_aligned (x, GET_MODE (x));
}

bool
is_right (rtx_insn *insn)
{
  return !rtl::has_part (PATTERN (insn), is_wrong_test)
         && !(rtl::has_part (PATTERN (insn), is_unaligned_word)
              && rtl::effects_of (insn).is_bytewise);
}

} // namespace

void
guard_combine ()
{
  if (!function_is_changed ())
    return;
  // s390 has no such hook of its own.
  rtl::set_flag (targetm.legitimate_combined_insn, is_right,
                 rtl::until::before_ira);
#if BUILDING_GCC_MAJOR >= 15
  // That pass does not ask the hook.
  auto is_at_risk = [] (const rtx_insn *insn)
    {
      return rtl::has_part (PATTERN (insn), adds_carry)
             || rtl::has_part (PATTERN (insn), is_unaligned_word);
    };
  if (rtl::has_insn (is_at_risk))
    rtl::set_flag (flag_late_combine_instructions, 0, rtl::until::function_end);
#endif
}

} // namespace snug::target
