#include "plugin/rtl/live-bits.h"

namespace snug::rtl
{
namespace
{

constexpr uint64_t all_bits = ~uint64_t (0);

bool
is_general (const_rtx x)
{
  return REG_P (x) && REG_NREGS (x) == 1 && SCALAR_INT_MODE_P (GET_MODE (x))
         && TEST_HARD_REG_BIT (reg_class_contents[GENERAL_REGS], REGNO (x));
}

// The register whose whole mode the SET X writes, or null.
rtx
written_register (const_rtx x)
{
  rtx to = SET_DEST (x);
  if (GET_CODE (to) == STRICT_LOW_PART)
    to = XEXP (to, 0);
  return REG_P (to) ? to : nullptr;
}

// The bits of the first operand of X that decide the bits WANTED of X, if X is
// an operation with a number.
uint64_t
bits_with_number (const_rtx x, int width, uint64_t wanted)
{
  uint64_t number = UINTVAL (XEXP (x, 1));
  if (GET_CODE (x) == AND)
    return wanted & number;
  if (number == 0 || number >= uint64_t (width))
    return all_bits;
  if (GET_CODE (x) == LSHIFTRT)
    return wanted << number;
  if (GET_CODE (x) == ROTATE)
    return wanted >> number | wanted << (width - number);
  return wanted >> number;
}

// The same for all operands of any X.
uint64_t
operand_bits (const_rtx x, uint64_t wanted)
{
  scalar_int_mode mode;
  if (!is_int_mode (GET_MODE (x), &mode) || !HWI_COMPUTABLE_MODE_P (mode))
    return all_bits;
  wanted &= GET_MODE_MASK (mode);
  switch (GET_CODE (x))
    {
    case AND:
    case ASHIFT:
    case LSHIFTRT:
    case ROTATE:
      if (CONST_INT_P (XEXP (x, 1)))
        return bits_with_number (x, GET_MODE_BITSIZE (mode), wanted);
      return GET_CODE (x) == AND ? wanted : all_bits;
    case IOR:
    case XOR:
    case NOT:
      return wanted;
    case PLUS:
    case MINUS:
    case NEG:
      return wanted ? all_bits >> clz_hwi (wanted) : 0;
    case ZERO_EXTRACT:
      if (CONST_INT_P (XEXP (x, 1)) && CONST_INT_P (XEXP (x, 2))
          && GET_MODE (XEXP (x, 0)) == mode)
        {
          int size = INTVAL (XEXP (x, 1)), first = INTVAL (XEXP (x, 2));
          if (BITS_BIG_ENDIAN)
            first = GET_MODE_BITSIZE (mode) - first - size;
          if (size > 0 && first >= 0 && first + size <= GET_MODE_BITSIZE (mode))
            return zext_hwi (wanted, size) << first;
        }
      return all_bits;
    default:
      return all_bits;
    }
}

struct live_set
{
  // Returns whether that adds anything.
  bool add (const live_set &other);
  void step_back (rtx_insn *insn);
  void read_whole (const_rtx x);
  void read (const_rtx x, uint64_t wanted);
  void read_for (const_rtx effect, const live_set &after);

  std::array<uint64_t, FIRST_PSEUDO_REGISTER> bits = {};
};

bool
live_set::add (const live_set &other)
{
  uint64_t added = 0;
  for (size_t regno = 0; regno < bits.size (); regno++)
    {
      added |= other.bits[regno] & ~bits[regno];
      bits[regno] |= other.bits[regno];
    }
  return added;
}

void
live_set::read_whole (const_rtx x)
{
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (part, array, x, NONCONST)
    if (*part && REG_P (*part))
      std::fill_n (&bits[REGNO (*part)], REG_NREGS (*part), all_bits);
}

void
live_set::read (const_rtx x, uint64_t wanted)
{
  rtx_code code = GET_CODE (x);
  if (code == REG && REG_NREGS (x) == 1)
    bits[REGNO (x)] |= bits_of (x) & (is_general (x) ? wanted : all_bits);
  else if (UNARY_P (x) || BINARY_P (x) || code == IF_THEN_ELSE
           || code == ZERO_EXTRACT)
    for (int i = 0; i < GET_RTX_LENGTH (code); i++)
      read (XEXP (x, i), operand_bits (x, wanted));
  else if (!CONSTANT_P (x))
    read_whole (x);
}

void
live_set::read_for (const_rtx effect, const live_set &after)
{
  if (GET_CODE (effect) == CLOBBER && REG_P (XEXP (effect, 0)))
    return;
  if (GET_CODE (effect) != SET)
    return read_whole (effect);
  rtx to = written_register (effect);
  if (!to)
    read_whole (SET_DEST (effect));
  if (!to || !is_general (to))
    return read (SET_SRC (effect), all_bits);
  uint64_t wanted = after.bits[REGNO (to)];
  uint64_t filled
      = WORD_REGISTER_OPERATIONS ? all_bits : GET_MODE_MASK (SImode);
  // A narrow operation is really a wider one, and someone may know that.
  if (wanted & filled & ~bits_of (to))
    return read_whole (SET_SRC (effect));
  read (SET_SRC (effect), wanted);
}

void
live_set::step_back (rtx_insn *insn)
{
  rtx pattern = PATTERN (insn);
  bool is_parallel = GET_CODE (pattern) == PARALLEL;
  const rtx *first = is_parallel ? &XVECEXP (pattern, 0, 0) : &pattern,
            *end = first + (is_parallel ? XVECLEN (pattern, 0) : 1);
  const live_set after = *this;
  if (CALL_P (insn))
    {
      HARD_REG_SET lost = insn_callee_abi (insn).full_reg_clobbers ();
      for (size_t regno = 0; regno < bits.size (); regno++)
        if (TEST_HARD_REG_BIT (lost, regno))
          bits[regno] = 0;
    }
  // An asm may write less than it says, and a trap comes before the write.
  bool is_opaque = CALL_P (insn) || is_asm (insn) || can_throw_internal (insn);
  for (const rtx *x = first; x != end && !is_opaque; x++)
    // A short vector may leave the rest of its register as it is.
    if (rtx to = GET_CODE (*x) == SET ? written_register (*x) : nullptr;
        to
        && (is_a<scalar_mode> (GET_MODE (to))
            || known_gt (GET_MODE_SIZE (GET_MODE (to)), UNITS_PER_WORD)
            || GET_MODE_CLASS (GET_MODE (to)) == MODE_CC))
      for (unsigned int regno = REGNO (to); regno < END_REGNO (to); regno++)
        bits[regno] &= ~bits_of (to);
  for (const rtx *x = first; x != end && !is_opaque; x++)
    read_for (*x, after);
  if (df_ref use; is_opaque)
    FOR_EACH_INSN_USE (use, insn)
      bits[DF_REF_REGNO (use)] = all_bits;
}

} // namespace

uint64_t
bits_of (const_rtx x)
{
  scalar_mode mode;
  if (REG_NREGS (x) > 1 || !is_a<scalar_mode> (GET_MODE (x), &mode)
      || GET_MODE_SIZE (mode) > UNITS_PER_WORD)
    return all_bits;
  bool counts_bits
      = TEST_HARD_REG_BIT (reg_class_contents[GENERAL_REGS], REGNO (x));
  return zext_hwi (all_bits, counts_bits ? GET_MODE_BITSIZE (mode)
                                         : GET_MODE_SIZE (mode));
}

std::optional<register_load>
as_register_load (rtx pattern)
{
  if (GET_CODE (pattern) == PARALLEL && XVECLEN (pattern, 0) == 2
      && GET_CODE (XVECEXP (pattern, 0, 1)) == CLOBBER)
    pattern = XVECEXP (pattern, 0, 0);
  if (GET_CODE (pattern) != SET || !MEM_P (SET_SRC (pattern)))
    return {};
  rtx reg = written_register (pattern);
  if (!reg || !HARD_REGISTER_P (reg) || REG_NREGS (reg) > 1)
    return {};
  return register_load{ reg, SET_SRC (pattern) };
}

std::map<int, uint64_t>
live_bits_after (const std::map<int, unsigned int> &regno_of_uid)
{
  gcc_assert (reload_completed);
  std::vector<live_set> at_end (last_basic_block_for_fn (cfun));
  for (edge last : EXIT_BLOCK_PTR_FOR_FN (cfun)->preds)
    for (unsigned int regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
      if (bitmap_bit_p (df->exit_block_uses, regno))
        at_end[last->src->index].bits[regno] = all_bits;

  std::map<int, uint64_t> result;
  for (block_worklist work (DF_BACKWARD); basic_block bb = work.next ();)
    {
      live_set live = at_end[bb->index];
      rtx_insn *insn;
      FOR_BB_INSNS_REVERSE (bb, insn)
        if (NONDEBUG_INSN_P (insn))
          {
            if (auto asked = regno_of_uid.find (INSN_UID (insn));
                asked != regno_of_uid.end ())
              result[asked->first] = live.bits[asked->second];
            live.step_back (insn);
          }
      for (edge in : bb->preds)
        if (in->src->index != ENTRY_BLOCK && at_end[in->src->index].add (live))
          work.add (in->src);
    }
  // A block that cannot be reached.
  for (auto [uid, regno] : regno_of_uid)
    result.emplace (uid, all_bits);
  return result;
}

} // namespace snug::rtl
