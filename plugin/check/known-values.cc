#include "plugin/check/known-values.h"

namespace snug::rtl
{

std::optional<HOST_WIDE_INT>
known_values::value_of (const_rtx x) const
{
  // No mode is too narrow for these.
  constexpr int most = 127;
  if (CONST_INT_P (x) && IN_RANGE (INTVAL (x), -most, most))
    return INTVAL (x);
  if (REG_P (x) && m_values.count (REGNO (x)))
    return m_values.at (REGNO (x));
  if (GET_CODE (x) != PLUS && GET_CODE (x) != COMPARE && GET_CODE (x) != EQ
      && GET_CODE (x) != NE)
    return {};
  std::optional<HOST_WIDE_INT> a = value_of (XEXP (x, 0)),
                               b = value_of (XEXP (x, 1));
  if (!a || !b)
    return {};
  if (COMPARISON_P (x))
    return (*a == *b) == (GET_CODE (x) == EQ);
  return value_of (GEN_INT (GET_CODE (x) == PLUS ? *a + *b : *a - *b));
}

bool
known_values::execute (const_rtx pattern)
{
  known_values before = *this;
  bool is_parallel = GET_CODE (pattern) == PARALLEL;
  for (int i = 0; i < (is_parallel ? XVECLEN (pattern, 0) : 1); i++)
    {
      const_rtx x = is_parallel ? XVECEXP (pattern, 0, i) : pattern;
      if (GET_CODE (x) != SET && GET_CODE (x) != CLOBBER)
        return false;
      const_rtx reg = XEXP (x, 0);
      if (reg == pc_rtx)
        continue;
      if (!REG_P (reg) || REG_NREGS (reg) != 1)
        return false;
      std::optional<HOST_WIDE_INT> &value = m_values[REGNO (reg)];
      value.reset ();
      if (GET_CODE (x) == SET && !COMPARISON_P (SET_SRC (x)))
        value = before.value_of (SET_SRC (x));
      if (GET_CODE (x) == SET && !value)
        return false;
    }
  return true;
}

std::optional<bool>
known_values::is_taken (const_rtx pattern) const
{
  const_rtx choice = SET_SRC (
      GET_CODE (pattern) == PARALLEL ? XVECEXP (pattern, 0, 0) : pattern);
  if (GET_CODE (choice) != IF_THEN_ELSE || !COMPARISON_P (XEXP (choice, 0)))
    return {};
  std::optional<HOST_WIDE_INT> holds = value_of (XEXP (choice, 0));
  if (!holds)
    return {};
  return XEXP (choice, *holds ? 1 : 2) != pc_rtx;
}

bool
known_values::pass (rtx_insn *insn)
{
  for (auto &[regno, value] : m_values)
    if (CALL_P (insn)
        || reg_referenced_p (regno_reg_rtx[regno], PATTERN (insn)))
      return false;
    else if (reg_set_p (regno_reg_rtx[regno], insn))
      value.reset ();
  return true;
}

void
known_values::keep (const_bitmap live)
{
  for (auto next = m_values.begin (); next != m_values.end ();)
    next = bitmap_bit_p (live, next->first) ? std::next (next)
                                            : m_values.erase (next);
}

} // namespace snug::rtl
