// GCC splits a 128-bit sum only after allocation, so each operand needs a pair
// of registers, even if one half is zero.  On s390x it needs a vector register.
// This splits it early, with the pseudos around it:
//
//   a:TI = zero_extend (x)          a0 = x, a1 = 0
//   s:TI = a + b            =>      s0 = a0 + b0, s1 = carry + a1 + b1
//   c:TI = s >> 64                  c0 = s1, c1 = 0
//
// GCC's own passes then propagate the copies and the zeros.

#include "plugin/scalar/halves/halves.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/transaction.h"
#include "plugin/target/carry.h"
#include "plugin/target/description.h"

namespace snug::halves
{
namespace
{

using pseudo_set = std::set<unsigned int>;

bool
is_pair (const_rtx x)
{
  return rtl::is_pseudo (x) && GET_MODE (x) == TImode;
}

bool
is_operand (const_rtx x)
{
  return is_pair (x) || CONST_SCALAR_INT_P (x);
}

bool
is_word_operand (const_rtx x)
{
  if (MEM_P (x))
    return !side_effects_p (x) && !cfun->can_throw_non_call_exceptions
           && !rtl::has_part (x, is_pair);
  return rtl::is_pseudo (x)
         || (rtl::half_named (x) && is_pair (SUBREG_REG (x)));
}

bool
can_split (const_rtx x)
{
  switch (GET_CODE (x))
    {
    case ZERO_EXTEND:
      return GET_MODE (XEXP (x, 0)) == word_mode
             && is_word_operand (XEXP (x, 0));
    case LSHIFTRT:
      return is_pair (XEXP (x, 0)) && XEXP (x, 1) == GEN_INT (BITS_PER_WORD);
    case AND:
    case PLUS:
      return is_pair (XEXP (x, 0)) && is_operand (XEXP (x, 1));
    default:
      return is_operand (x);
    }
}

// The SET by which INSN gives a pair a value that can be had in halves, or
// null.
rtx
splittable_set (const rtx_insn *insn)
{
  rtx set = NONJUMP_INSN_P (insn) ? rtl::only_set (insn) : nullptr;
  if (set)
    set = rtl::with_plain_shift (set, REG_NOTES (insn));
  return set && is_pair (SET_DEST (set)) && can_split (SET_SRC (set)) ? set
                                                                      : nullptr;
}

bool
is_pair_clobber (const rtx_insn *insn)
{
  return GET_CODE (PATTERN (insn)) == CLOBBER
         && is_pair (XEXP (PATTERN (insn), 0));
}

// Does REF name one half in an ordinary instruction, or read a low part of one?
bool
names_half (df_ref ref)
{
  rtx x = DF_REF_REG (ref);
  rtx_insn *insn = DF_REF_INSN (ref);
  return !CALL_P (insn) && !rtl::is_asm (insn) && rtl::half_named (x)
         && (GET_MODE (x) == word_mode || DF_REF_REG_USE_P (ref))
         && !DF_REF_FLAGS_IS_SET (ref,
                                  DF_REF_STRICT_LOW_PART | DF_REF_ZERO_EXTRACT);
}

template <typename Visit>
void
for_each_reference (unsigned int regno, const Visit &visit)
{
  for (df_ref chain : { DF_REG_DEF_CHAIN (regno), DF_REG_USE_CHAIN (regno) })
    for (df_ref ref = chain; ref; ref = DF_REF_NEXT_REG (ref))
      visit (ref);
}

// The pairs that splittable instructions connect with the pair FIRST.
std::vector<unsigned int>
web_of (unsigned int first, pseudo_set &seen)
{
  std::vector<unsigned int> web;
  auto add = [&] (const_rtx x)
    {
      if (is_pair (x) && seen.insert (REGNO (x)).second)
        web.push_back (REGNO (x));
      return false;
    };
  add (regno_reg_rtx[first]);
  for (size_t i = 0; i < web.size (); i++)
    for_each_reference (web[i],
                        [&] (df_ref ref)
                          {
                            if (rtx set = splittable_set (DF_REF_INSN (ref)))
                              rtl::has_part (set, add);
                          });
  return web;
}

// Would more of WEB's values have to leave vector registers if it is split,
// than have to enter or leave them if it is not?
bool
is_better_in_vectors (const std::vector<unsigned int> &web)
{
  machine_mode vector;
  if (!mode_for_vector (word_mode, 2).exists (&vector)
      || !targetm.vector_mode_supported_p (vector) || stressing ())
    return false;
  int balance = 0;
  auto count = [&] (df_ref ref)
    {
      rtx_insn *insn = DF_REF_INSN (ref);
      if (DEBUG_INSN_P (insn) || is_pair_clobber (insn))
        return;
      rtx set = single_set (insn);
      rtx_code code = set ? GET_CODE (SET_SRC (set)) : UNKNOWN;
      if (names_half (ref)
          || (DF_REF_REG_DEF_P (ref) && (code == ZERO_EXTEND || code == MULT)))
        balance--;
      else if (DF_REF_REG_DEF_P (ref) && !splittable_set (insn))
        balance++;
    };
  for (unsigned int regno : web)
    for_each_reference (regno, count);
  return balance > 0;
}

bool
is_in_loop (unsigned int regno)
{
  bool found = false;
  for_each_reference (regno,
                      [&] (df_ref ref)
                        {
                          found
                              |= !DEBUG_INSN_P (DF_REF_INSN (ref))
                                 && DF_REF_BB (ref)->count
                                        > ENTRY_BLOCK_PTR_FOR_FN (cfun)->count;
                        });
  return found;
}

// Adds to CHOSEN the pairs of WEB that can be split.  One that is made whole,
// as by a multiplication, stays and is read in halves.  If one is needed whole,
// all stay.
void
choose (const std::vector<unsigned int> &web, const_bitmap keeps_flags,
        pseudo_set &chosen)
{
  if (is_better_in_vectors (web))
    return trace ("the sums of r%u stay, since their terms are vectors",
                  web[0]);
  if (!target::describe ().splits_loop_sums && !stressing ()
      && std::any_of (web.begin (), web.end (), is_in_loop))
    return trace ("the sums of r%u stay, since they are in a loop", web[0]);
  pseudo_set split;
  for (unsigned int regno : web)
    {
      bool is_made_whole = false, is_made_in_halves = false,
           is_read_whole = false;
      for_each_reference (
          regno,
          [&] (df_ref ref)
            {
              rtx_insn *insn = DF_REF_INSN (ref);
              // Dataflow lists a write to one half as a read of the pair too.
              if (DEBUG_INSN_P (insn) || is_pair_clobber (insn)
                  || (DF_REF_REG_USE_P (ref)
                      && DF_REF_FLAGS_IS_SET (ref, DF_REF_READ_WRITE)))
                return;
              bool is_splittable = splittable_set (insn);
              if (is_splittable
                      ? bitmap_bit_p (keeps_flags, INSN_UID (insn))
                      : !names_half (ref) && volatile_refs_p (PATTERN (insn)))
                is_read_whole = true;
              else if (is_splittable || names_half (ref))
                is_made_in_halves |= DF_REF_REG_DEF_P (ref);
              else
                (DF_REF_REG_DEF_P (ref) ? is_made_whole : is_read_whole) = true;
            });
      if (is_read_whole || (is_made_whole && is_made_in_halves))
        return trace ("r%u is needed whole, so its sums stay", regno);
      if (is_made_in_halves)
        split.insert (regno);
    }
  chosen.insert (split.begin (), split.end ());
}

class splitter
{
public:
  explicit splitter (const pseudo_set &chosen);
  bool edit ();
  bool commit () { return m_change.commit (m_change.check_halves ()); }

private:
  rtx half (rtx x, int which) const;
  rtx with_halves (rtx x) const;
  rtx location_with_halves (rtx x) const;
  rtx emit_copy (rtx x);
  void emit (rtx set);
  std::array<rtx, 2> emit_sum (rtx a, rtx b);
  std::array<rtx, 2> emit_halves (rtx x);
  bool split (rtx_insn *insn, rtx set);

  rtl::transaction m_change;
  rtl::pair_halves m_halves;
  std::vector<rtx> m_code;
};

splitter::splitter (const pseudo_set &chosen)
{
  for (unsigned int regno : chosen)
    m_halves[regno] = m_change.split (regno_reg_rtx[regno]);
}

// WHICH is 0 for the low half.
rtx
splitter::half (rtx x, int which) const
{
  if (REG_P (x) && m_halves.count (REGNO (x)))
    return m_halves.at (REGNO (x))[which];
  return half_of (x, which);
}

// A copy of X that names no pair that is split, or null.
rtx
splitter::with_halves (rtx x) const
{
  x = copy_rtx (x);
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (place, array, &x, NONCONST)
    if (rtx part = **place, reg = part ? rtl::strip_subreg (part) : nullptr;
        reg && REG_P (reg) && m_halves.count (REGNO (reg)))
      {
        std::optional<int> which = rtl::half_named (part);
        if (!which)
          return nullptr;
        **place
            = lowpart_subreg (GET_MODE (part), half (reg, *which), word_mode);
        place.skip_subrtxes ();
      }
  return x;
}

// As in GCC's lower-subreg, a variable may be a row of registers.
rtx
splitter::location_with_halves (rtx x) const
{
  if (is_pair (x) && m_halves.count (REGNO (x)))
    return gen_rtx_CONCATN (TImode, gen_rtvec (2, half (x, WORDS_BIG_ENDIAN),
                                               half (x, !WORDS_BIG_ENDIAN)));
  rtx location = with_halves (x);
  return location ? location : gen_rtx_UNKNOWN_VAR_LOC ();
}

void
splitter::emit (rtx set)
{
  rtx clobber = gen_hard_reg_clobber (CCmode, REGNO (target::carry_flag ()));
  m_code.push_back (gen_rtx_PARALLEL (VOIDmode, gen_rtvec (2, set, clobber)));
}

rtx
splitter::emit_copy (rtx x)
{
  rtx copy = gen_reg_rtx (word_mode);
  m_code.push_back (gen_rtx_SET (copy, x));
  return copy;
}

std::array<rtx, 2>
splitter::emit_sum (rtx a, rtx b)
{
  rtx a0 = emit_copy (half (a, 0)), b0 = emit_copy (half (b, 0));
  rtx a1 = emit_copy (half (a, 1)), b1 = emit_copy (half (b, 1));
  rtx low = gen_reg_rtx (word_mode), high = gen_reg_rtx (word_mode),
      flag = target::carry_flag ();
  rtx sum = gen_rtx_PLUS (word_mode, a0, b0);
  m_code.push_back (gen_rtx_PARALLEL (
      VOIDmode,
      gen_rtvec (2,
                 gen_rtx_SET (flag, gen_rtx_COMPARE (GET_MODE (flag), sum, a0)),
                 gen_rtx_SET (low, copy_rtx (sum)))));
  rtx carry = gen_rtx_LTU (word_mode, flag, const0_rtx);
  emit (gen_rtx_SET (
      high, gen_rtx_PLUS (word_mode, gen_rtx_PLUS (word_mode, carry, a1), b1)));
  return { low, high };
}

// The results are new pseudos or numbers, so either may be assigned first.
std::array<rtx, 2>
splitter::emit_halves (rtx x)
{
  std::array<rtx, 2> result = { const0_rtx, const0_rtx };
  if (GET_CODE (x) == PLUS)
    return emit_sum (XEXP (x, 0), XEXP (x, 1));
  if (GET_CODE (x) == ZERO_EXTEND)
    result[0] = emit_copy (with_halves (XEXP (x, 0)));
  else if (GET_CODE (x) == LSHIFTRT)
    result[0] = emit_copy (half (XEXP (x, 0), 1));
  else
    for (int which : { 0, 1 })
      if (GET_CODE (x) == AND)
        {
          rtx a = emit_copy (half (XEXP (x, 0), which)),
              b = emit_copy (half (XEXP (x, 1), which));
          result[which] = gen_reg_rtx (word_mode);
          emit (gen_rtx_SET (result[which], gen_rtx_AND (word_mode, a, b)));
        }
      else
        result[which] = emit_copy (half (x, which));
  return result;
}

bool
splitter::split (rtx_insn *insn, rtx set)
{
  m_code.clear ();
  std::array<rtx, 2> result = emit_halves (SET_SRC (set));
  for (int which : { 0, 1 })
    m_code.push_back (
        gen_rtx_SET (half (SET_DEST (set), which), result[which]));
  for (rtx pattern : m_code)
    if (!m_change.insert_before (pattern, insn, INSN_LOCATION (insn)))
      return false;
  m_change.remove (insn);
  return true;
}

bool
splitter::edit ()
{
  auto is_split
      = [&] (const_rtx x) { return REG_P (x) && m_halves.count (REGNO (x)); };
  for (rtx_insn *insn = get_insns (), *next; insn; insn = next)
    {
      next = NEXT_INSN (insn);
      if (!INSN_P (insn) || !rtl::has_part (PATTERN (insn), is_split))
        continue;
      if (DEBUG_INSN_P (insn))
        m_change.rebind (insn,
                         location_with_halves (INSN_VAR_LOCATION_LOC (insn)));
      else if (is_pair_clobber (insn))
        m_change.remove (insn);
      else if (rtx set = splittable_set (insn),
               other = set ? nullptr : with_halves (PATTERN (insn));
               set ? !split (insn, set)
                   : !other
                         || !m_change.replace (insn,
                                               { { &PATTERN (insn), other } }))
        {
          report_missed (insn, "insn %d takes no halves", INSN_UID (insn));
          return false;
        }
    }
  return true;
}

bool
is_sum (const rtx_insn *insn)
{
  rtx set = splittable_set (insn);
  return set && GET_CODE (SET_SRC (set)) == PLUS;
}

// The UIDs of the instructions after which the flags are live.
void
find_live_flags (bitmap uids)
{
  rtx flag = target::carry_flag ();
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    {
      bool is_live = bitmap_bit_p (DF_LR_OUT (bb), REGNO (flag));
      rtx_insn *insn;
      FOR_BB_INSNS_REVERSE (bb, insn)
        if (NONDEBUG_INSN_P (insn))
          {
            if (is_live)
              bitmap_set_bit (uids, INSN_UID (insn));
            is_live = reg_referenced_p (flag, PATTERN (insn))
                      || (is_live && !reg_set_p (flag, insn));
          }
    }
}

} // namespace

void
run ()
{
  if (BITS_PER_WORD != 64 || cfun->calls_setjmp || !rtl::has_insn (is_sum))
    return;
  df_analyze ();
  auto_bitmap keeps_flags;
  find_live_flags (keeps_flags);
  pseudo_set seen, chosen;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    // The operand of a product may be an extension that no sum reads.
    if (rtx set = splittable_set (insn);
        set && (is_sum (insn) || GET_CODE (SET_SRC (set)) == ZERO_EXTEND))
      choose (web_of (REGNO (SET_DEST (set)), seen), keeps_flags, chosen);
  if (chosen.empty ())
    return;
  splitter code (chosen);
  if (code.edit () && code.commit ())
    report_change (nullptr, "%d double words of %s are split",
                   int (chosen.size ()), current_function_name ());
}

} // namespace snug::halves
