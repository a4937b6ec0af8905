// Before allocation, a narrow pseudo may become the low part of a new one, and
// an extension may go if its operand is extended already.  By induction over
// any execution, each old pseudo then equals its counterpart, as long as each
// edited instruction computes the same bits from them.  What is extended is
// worked out from the new code alone.

#include "plugin/check/in-place.h"

#include "plugin/rtl/known-widths.h"

namespace snug::rtl
{
namespace
{

// X without the conversions that leave its low BITS alone.
const_rtx
unconverted (const_rtx x, int bits)
{
  while ((is_extension (x) || (SUBREG_P (x) && subreg_lowpart_p (x)))
         && width_of (x) >= bits && width_of (XEXP (x, 0)) >= bits)
    x = XEXP (x, 0);
  return x;
}

class matcher
{
public:
  explicit matcher (const widenings &wider) : m_wider (wider) {}
  bool same_effect (const_rtx now, const_rtx old);

private:
  rtx counterpart (const_rtx x) const;
  bool same_bits (const_rtx now, const_rtx old, int bits);
  bool same_value (const_rtx now, const_rtx old);
  bool same_operation (const_rtx now, const_rtx old);

  const widenings &m_wider;
  known_widths m_widths;
};

// Null unless X is a pseudo that has been widened.
rtx
matcher::counterpart (const_rtx x) const
{
  auto found = REG_P (x) ? m_wider.find (REGNO (x)) : m_wider.end ();
  return found == m_wider.end () ? nullptr : found->second;
}

// Both are integers of at least so many BITS.
bool
matcher::same_bits (const_rtx now, const_rtx old, int bits)
{
  now = unconverted (now, bits);
  old = unconverted (old, bits);
  if (CONST_INT_P (now) && CONST_INT_P (old))
    return zext_hwi (INTVAL (now) ^ INTVAL (old), bits) == 0;
  if (rtx wide = counterpart (old))
    return now == wide;
  if (is_bitwise (old) && GET_CODE (now) == GET_CODE (old))
    return same_bits (XEXP (now, 0), XEXP (old, 0), bits)
           && same_bits (XEXP (now, 1), XEXP (old, 1), bits);
  int inner = is_extension (old) ? width_of (XEXP (old, 0)) : 0;
  if (inner == 0)
    return same_operation (now, old);
  if (!same_bits (now, XEXP (old, 0), inner))
    return false;
  // Only the low BITS have to be that extension.
  rtx whole = const_cast<rtx> (now);
  if (width_of (whole) > bits)
    whole = gen_rtx_raw_SUBREG (
        int_mode_for_size (bits, 0).require (), whole,
        subreg_size_lowpart_offset (bits / BITS_PER_UNIT,
                                    width_of (whole) / BITS_PER_UNIT));
  return m_widths.is_extended (whole, GET_CODE (old), inner);
}

bool
matcher::same_value (const_rtx now, const_rtx old)
{
  if (!now || !old)
    return now == old;
  if (GET_MODE (now) != GET_MODE (old))
    return false;
  return width_of (old) ? same_bits (now, old, width_of (old))
                        : same_operation (now, old);
}

bool
matcher::same_operation (const_rtx now, const_rtx old)
{
  rtx_code code = GET_CODE (old);
  if (GET_CODE (now) != code || GET_MODE (now) != GET_MODE (old))
    return false;
  if (code == SCRATCH)
    return true;
  // The other bits of a paradoxical subreg are those of its very register.
  if (!has_part (old,
                 [&] (const_rtx x)
                   {
                     return counterpart (x) || GET_CODE (x) == SCRATCH
                            || is_extension (x);
                   })
      || (SUBREG_P (old) && !counterpart (SUBREG_REG (old))))
    return rtx_equal_p (now, old);
  if (code == REG || code == SUBREG || code == ASM_OPERANDS
      || GET_RTX_CLASS (code) == RTX_AUTOINC
      || (code == MEM && MEM_ADDR_SPACE (now) != MEM_ADDR_SPACE (old)))
    return false;
  const char *format = GET_RTX_FORMAT (code);
  for (int i = 0; format[i]; i++)
    if (format[i] == 'E')
      {
        if (XVECLEN (now, i) != XVECLEN (old, i))
          return false;
        for (int j = 0; j < XVECLEN (old, i); j++)
          if (!same_value (XVECEXP (now, i, j), XVECEXP (old, i, j)))
            return false;
      }
    else if (format[i] == 'e'   ? !same_value (XEXP (now, i), XEXP (old, i))
             : format[i] == 'i' ? XINT (now, i) != XINT (old, i)
                                : format[i] != '0')
      return false;
  return true;
}

bool
matcher::same_effect (const_rtx now, const_rtx old)
{
  rtx_code code = GET_CODE (old);
  if (GET_CODE (now) != code)
    return false;
  if (code == PARALLEL)
    {
      bool is_same = XVECLEN (now, 0) == XVECLEN (old, 0);
      for (int i = 0; is_same && i < XVECLEN (old, 0); i++)
        is_same = same_effect (XVECEXP (now, 0, i), XVECEXP (old, 0, i));
      return is_same;
    }
  if (code != SET && code != CLOBBER)
    return same_operation (now, old);
  rtx to = XEXP (old, 0);
  if (rtx wide = counterpart (to))
    return code == SET && SET_DEST (now) == wide
           && same_bits (SET_SRC (now), SET_SRC (old), width_of (to));
  return (MEM_P (to) || GET_CODE (to) == SCRATCH
                  || (GET_CODE (to) == ZERO_EXTRACT
                      && !counterpart (strip_subreg (XEXP (to, 0))))
              ? same_operation (XEXP (now, 0), to)
              : rtx_equal_p (XEXP (now, 0), to))
         && (code == CLOBBER || same_value (SET_SRC (now), SET_SRC (old)));
}

} // namespace

verdict
check_low_bits (const edited_insns &edited, const widenings &wider)
{
  // Dataflow is still that of the old code, and knows no new pseudo.
  for (auto [regno, wide] : wider)
    if (is_still_used (regno) || may_be_undefined (regno))
      return { verdict::wrong,
               "r" + std::to_string (regno)
                   + " is widened, but may be undefined or is still in use",
               {} };
  matcher both (wider);
  verdict result;
  for (const saved_insn *old : edited)
    {
      if (!both.same_effect (PATTERN (old->insn), old->pattern))
        return wrong_insn (old->insn, "it may compute other bits");
      // A note on its result may have the old mode.
      result.repairs.push_back ({ old->insn, nullptr, nullptr });
    }
  return result;
}

} // namespace snug::rtl
