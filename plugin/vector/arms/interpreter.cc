#include "plugin/vector/arms/interpreter.h"

#include "sched/random.h"

namespace snug::arms
{
namespace
{

constexpr int value_bytes = sizeof (uint64_t);

// The least number of bytes in X.
int
size_of (const_rtx x)
{
  return constant_lower_bound (GET_MODE_SIZE (GET_MODE (x)));
}

// How many bytes of X exist: a paradoxical subreg has more than its register.
int
real_size_of (const_rtx x)
{
  return std::min (size_of (paradoxical_subreg_p (x) ? SUBREG_REG (x) : x),
                   value_bytes);
}

// The low BITS of VALUE, extended.
uint64_t
extend (uint64_t value, int bits, bool with_sign)
{
  return with_sign ? sext_hwi (value, bits) : zext_hwi (value, bits);
}

// The state once the insns from FIRST on have run.
interpreter
after (const rtx_insn *first, const stand_ins &parts)
{
  interpreter state (parts);
  for (const rtx_insn *insn = first; insn; insn = NEXT_INSN (insn))
    state.run (PATTERN (insn));
  return state;
}

} // namespace

byte_place
interpreter::locate (const_rtx x) const
{
  if (MEM_P (x))
    return { memory, value_of (XEXP (x, 0)) };
  if (REG_P (x))
    {
      auto part = m_parts.find (REGNO (x));
      return part == m_parts.end () ? byte_place{ REGNO (x), 0 } : part->second;
    }
  byte_place place = locate (XEXP (x, 0));
  place.second += SUBREG_P (x)
                      ? constant_lower_bound (SUBREG_BYTE (x))
                      : size_of (x) * UINTVAL (XVECEXP (XEXP (x, 1), 0, 0));
  return place;
}

// What was last written to PLACE, or else what it held at the start.
uint8_t
interpreter::byte_at (byte_place place) const
{
  auto found = m_written.find (place);
  if (found != m_written.end ())
    return found->second;
  return sched::random_source ((uint64_t{ place.first } << 40) + place.second)
      .below (256);
}

// The contents of the register or memory X.
uint64_t
interpreter::read (const_rtx x) const
{
  auto [space, start] = locate (x);
  uint64_t value = 0;
  for (int i = value_bytes - 1; i >= 0; i--)
    value
        = value << BITS_PER_UNIT
          | (i < real_size_of (x) ? byte_at ({ space, start + i }) : m_filler);
  return value;
}

// The value of X, with any bits beyond its mode's.
uint64_t
interpreter::compute (const_rtx x) const
{
  auto operand = [&] (int i) { return value_of (XEXP (x, i)); };
  auto count = [&] (int i) { return operand (i) % HOST_BITS_PER_WIDE_INT; };
  auto bits = [&] { return real_size_of (XEXP (x, 0)) * BITS_PER_UNIT; };
  switch (rtx_code code = GET_CODE (x))
    {
    case REG:
    case MEM:
    case SUBREG:
    case VEC_SELECT:
      return read (x);
    case CONST_INT:
      return UINTVAL (x);
    case CONST_DOUBLE:
      return x != CONST0_RTX (GET_MODE (x));
    case CONST:
      return operand (0);
    case PLUS:
    case LO_SUM:
      return operand (0) + operand (1);
    case MULT:
      return operand (0) * operand (1);
    case AND:
      return operand (0) & operand (1);
    case IOR:
      return operand (0) | operand (1);
    case ASHIFT:
      return operand (0) << count (1);
    case LSHIFTRT:
      return operand (0) >> count (1);
    case ASHIFTRT:
      return sext_hwi (operand (0), size_of (x) * BITS_PER_UNIT) >> count (1);
    case ZERO_EXTEND:
    case SIGN_EXTEND:
      return extend (operand (0), bits (), code == SIGN_EXTEND);
    case ZERO_EXTRACT:
    case SIGN_EXTRACT:
      return extend (operand (0) >> count (2), operand (1),
                     code == SIGN_EXTRACT);
    case VEC_CONCAT:
      return operand (0) | operand (1) << bits ();
    default:
      // A symbol or the like, in an address.  Both sides see the same number.
      return code;
    }
}

uint64_t
interpreter::value_of (const_rtx x) const
{
  uint64_t value = compute (x);
  return size_of (x) > 0 && size_of (x) < value_bytes
             ? zext_hwi (value, size_of (x) * BITS_PER_UNIT)
             : value;
}

// Stores VALUE in the destination X.
void
interpreter::write (const_rtx x, uint64_t value)
{
  if (GET_CODE (x) == ZERO_EXTRACT)
    {
      uint64_t shift = UINTVAL (XEXP (x, 2));
      uint64_t mask = zext_hwi (-1, INTVAL (XEXP (x, 1))) << shift;
      return write (XEXP (x, 0),
                    (value_of (XEXP (x, 0)) & ~mask) | (value << shift & mask));
    }
  auto [space, start] = locate (x);
  for (int i = 0; i < real_size_of (x); i++)
    m_written[{ space, start + i }] = value >> i * BITS_PER_UNIT;
}

void
interpreter::run (const_rtx pattern)
{
  if (GET_CODE (pattern) == SET)
    write (SET_DEST (pattern), value_of (SET_SRC (pattern)));
}

bool
has_same_effect (const_rtx old, const rtx_insn *first, const stand_ins &parts,
                 const std::function<bool (byte_place)> &matters)
{
  // A byte that depends on the filler may have any value.
  interpreter zeros (parts), ones (parts, UINT8_MAX),
      ours = after (first, parts);
  zeros.run (old);
  ones.run (old);
  for (const interpreter *side : { &zeros, &ours })
    for (const auto &[place, value] : side->written ())
      if (matters (place) && zeros.byte_at (place) == ones.byte_at (place)
          && zeros.byte_at (place) != ours.byte_at (place))
        return false;
  return true;
}

bool
has_same_value (const_rtx old, const rtx_insn *first, const_rtx fresh,
                const stand_ins &parts)
{
  uint64_t zeros = interpreter (parts).value_of (old),
           undefined = zeros ^ interpreter (parts, UINT8_MAX).value_of (old);
  return ((zeros ^ after (first, parts).value_of (fresh)) & ~undefined) == 0;
}

} // namespace snug::arms
