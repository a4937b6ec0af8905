// GCC's nonzero_bits also trusts paradoxical subregs and marks of promotion,
// and does not follow loops.  This does the opposite.

#include "plugin/rtl/known-widths.h"

#include "plugin/rtl/rematerializable.h"

namespace snug::rtl
{
namespace
{

// A counter would grow a bit at a time, so later visits round up.  After the
// last, nothing is known.
constexpr int exact_visits = 4, max_visits = 64;

int
rounded_up (int bits)
{
  return 1 << ceil_log2 (std::max (bits, BITS_PER_UNIT));
}

// Can the widths of the operands of X tell anything of its own?
bool
passes_widths (const_rtx x)
{
  switch (GET_CODE (x))
    {
    case SUBREG:
    case ZERO_EXTEND:
    case SIGN_EXTEND:
    case AND:
    case IOR:
    case XOR:
    case NOT:
    case PLUS:
    case MINUS:
    case ASHIFT:
    case LSHIFTRT:
    case ASHIFTRT:
    case SMIN:
    case SMAX:
    case UMIN:
    case UMAX:
    case IF_THEN_ELSE:
      return true;
    default:
      return false;
    }
}

template <typename Visit>
void
for_each_input (const_rtx x, const Visit &visit)
{
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (part, array, x, NONCONST)
    if (is_pseudo (*part) && width_of (*part))
      visit (REGNO (*part));
    else if (!passes_widths (*part))
      part.skip_subrtxes ();
}

} // namespace

int
width_of (machine_mode mode)
{
  scalar_int_mode integer;
  return is_int_mode (mode, &integer)
                 && GET_MODE_SIZE (integer) <= UNITS_PER_WORD
             ? GET_MODE_PRECISION (integer)
             : 0;
}

rtx
whole_set (df_ref def)
{
  if (DF_REF_IS_ARTIFICIAL (def) || !NONJUMP_INSN_P (DF_REF_INSN (def)))
    return nullptr;
  rtx set = PATTERN (DF_REF_INSN (def));
  if (GET_CODE (set) == PARALLEL)
    set = XVECEXP (set, 0, 0);
  return GET_CODE (set) == SET && DF_REF_LOC (def) == &SET_DEST (set)
                 && REG_P (SET_DEST (set))
             ? set
             : nullptr;
}

bool
may_be_undefined (unsigned int regno)
{
  return cfun->calls_setjmp || may_be_unset (regno_reg_rtx[regno]);
}

known_widths::widths
known_widths::of_operation (const_rtx x, int width) const
{
  const widths unknown = { width, width };
  rtx_code code = GET_CODE (x);
  if (code == SUBREG || is_extension (x))
    {
      int inner = width_of (XEXP (x, 0));
      if (!inner
          || (code == SUBREG && (inner < width || !subreg_lowpart_p (x))))
        return unknown;
      widths a = of (XEXP (x, 0), inner);
      if (a.zero < inner || code == SUBREG)
        return a;
      return code == ZERO_EXTEND ? widths{ inner, width }
                                 : widths{ width, a.sign };
    }
  int first = code == IF_THEN_ELSE;
  widths a = of (XEXP (x, first), width);
  if (code == NOT)
    return { width, a.sign };
  rtx second = XEXP (x, first + 1);
  if (code == ASHIFT || code == LSHIFTRT || code == ASHIFTRT)
    {
      if (!CONST_INT_P (second) || !IN_RANGE (INTVAL (second), 1, width - 1))
        return unknown;
      int count = INTVAL (second);
      if (code == ASHIFT)
        return { a.zero + count, a.sign + count };
      if (code == LSHIFTRT || a.zero < width)
        return { std::max (a.zero - count, 0), width };
      return { width, std::max (a.sign - count, 1) };
    }
  widths b = of (second, width);
  widths both = { std::max (a.zero, b.zero), std::max (a.sign, b.sign) };
  if (code == AND)
    return { std::min (a.zero, b.zero), both.sign };
  if (code == PLUS || code == MINUS)
    return { code == PLUS ? both.zero + 1 : width, both.sign + 1 };
  return both;
}

// X has WIDTH bits.
known_widths::widths
known_widths::of (const_rtx x, int width) const
{
  widths result = { width, width };
  if (CONST_INT_P (x))
    {
      HOST_WIDE_INT number = sext_hwi (INTVAL (x), width);
      result = { floor_log2 (number) + 1,
                 floor_log2 (number < 0 ? ~number : number) + 2 };
    }
  else if (width_of (x) != width)
    return result;
  else if (is_pseudo (x))
    result = m_pseudos.at (REGNO (x));
  else if (passes_widths (x))
    result = of_operation (x, width);
  else if (COMPARISON_P (x) && STORE_FLAG_VALUE == 1
           && !VECTOR_MODE_P (GET_MODE (XEXP (x, 0))))
    result.zero = 1;
  else if (GET_CODE (x) == ZERO_EXTRACT && CONST_INT_P (XEXP (x, 1)))
    result.zero = INTVAL (XEXP (x, 1));
  return { std::min (result.zero, width),
           std::min ({ result.sign, result.zero + 1, width }) };
}

known_widths::widths
known_widths::of_definitions (unsigned int regno) const
{
  int width = width_of (regno_reg_rtx[regno]);
  widths result;
  if (may_be_undefined (regno) || DF_REG_DEF_COUNT (regno) == 0)
    return { width, width };
  for (df_ref def = DF_REG_DEF_CHAIN (regno); def; def = DF_REF_NEXT_REG (def))
    {
      rtx set = whole_set (def);
      widths one = set ? of (SET_SRC (set), width) : widths{ width, width };
      result = { std::max (result.zero, one.zero),
                 std::max (result.sign, one.sign) };
    }
  return result;
}

// Finds the widths of the pseudos that X depends on.  They start at nothing,
// and grow until all definitions agree with them.
void
known_widths::solve (const_rtx x)
{
  std::vector<unsigned int> open;
  std::multimap<unsigned int, unsigned int> readers;
  auto reach = [&] (unsigned int regno)
    {
      if (m_pseudos.try_emplace (regno).second)
        open.push_back (regno);
    };
  for_each_input (x, reach);
  for (size_t i = 0; i < open.size (); i++)
    for (df_ref def = DF_REG_DEF_CHAIN (open[i]); def;
         def = DF_REF_NEXT_REG (def))
      if (rtx set = whole_set (def))
        for_each_input (SET_SRC (set),
                        [&] (unsigned int input)
                          {
                            reach (input);
                            readers.emplace (input, open[i]);
                          });
  // In GCC's numbering, inputs mostly come first.
  std::set<unsigned int> pending (open.begin (), open.end ());
  std::map<unsigned int, int> visits;
  for (unsigned int regno = 0; !pending.empty ();)
    {
      auto later = pending.upper_bound (regno);
      regno
          = pending.extract (later == pending.end () ? pending.begin () : later)
                .value ();
      int count = ++visits[regno], width = width_of (regno_reg_rtx[regno]);
      widths now = count > max_visits ? widths{ width, width }
                                      : of_definitions (regno);
      widths &known = m_pseudos[regno];
      if (now.zero <= known.zero && now.sign <= known.sign)
        continue;
      if (count > exact_visits)
        now = { rounded_up (now.zero), rounded_up (now.sign) };
      known = { std::max (now.zero, known.zero),
                std::max (now.sign, known.sign) };
      for (auto [next, end] = readers.equal_range (regno); next != end; ++next)
        pending.insert (next->second);
    }
}

bool
known_widths::is_extended (const_rtx x, rtx_code code, int bits)
{
  int width = width_of (x);
  if (width == 0 || bits >= width)
    return width > 0;
  solve (x);
  widths known = of (x, width);
  return (code == ZERO_EXTEND ? known.zero : known.sign) <= bits;
}

} // namespace snug::rtl
