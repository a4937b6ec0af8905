// Four patterns of s390.md take the carry out of an addition with carry for the
// test "c + a + b < a".  The two differ if b has all bits set and c is 1.

#include "plugin/target/s390-passes.h"

#include "plugin/rtl/changes.h"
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

} // namespace

void
guard_carries ()
{
  if (!function_is_changed ())
    return;
  // s390 has no such hook of its own.
  rtl::set_flag (
      targetm.legitimate_combined_insn, [] (rtx_insn *insn)
        { return !rtl::has_part (PATTERN (insn), is_wrong_test); },
      rtl::until::before_ira);
#if BUILDING_GCC_MAJOR >= 15
  // That pass does not ask the hook.
  if (rtl::has_insn ([] (const rtx_insn *insn)
                       { return rtl::has_part (PATTERN (insn), adds_carry); }))
    rtl::set_flag (flag_late_combine_instructions, 0, rtl::until::function_end);
#endif
}

} // namespace snug::target
