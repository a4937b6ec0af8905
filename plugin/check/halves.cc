// Between two instructions that stay, it runs the new ones by substitution, and
// the ones that have gone by the rules of long arithmetic.  Each half must end
// up as the same expression on both sides.  The new code may also set
// temporaries, and flags that are dead.

#include "plugin/check/halves.h"

#include "plugin/check/in-place.h"
#include "plugin/rtl/constraints.h"

namespace snug::rtl
{
namespace
{

// Equal expressions have one number, so that a long chain of sums stays small.
class expressions
{
public:
  int make (rtx_code code, std::initializer_list<HOST_WIDE_INT> operands)
  {
    return m_numbers.try_emplace ({ code, operands }, m_numbers.size () + 1)
        .first->second;
  }

  // Nothing in a run stores, or sets an old pseudo.
  int load (const_rtx mem)
  {
    auto known
        = std::find_if (m_loads.begin (), m_loads.end (),
                        [&] (const_rtx x) { return rtx_equal_p (x, mem); });
    if (known == m_loads.end ())
      known = m_loads.insert (known, mem);
    return make (MEM, { known - m_loads.begin () });
  }

private:
  std::vector<const_rtx> m_loads;
  std::map<std::pair<rtx_code, std::vector<HOST_WIDE_INT>>, int> m_numbers;
};

// The words that one side has set so far.  0 is a value that is not known.
class run_of_words
{
public:
  run_of_words (expressions &table, const pair_halves &halves)
      : m_table (table), m_halves (halves)
  {
  }
  bool run_old (const_rtx pattern);
  bool run_new (const_rtx pattern);

  std::map<unsigned int, int> words;

private:
  int word (const_rtx x);
  int half (rtx x, int which);
  int operation (rtx_code code, int a, int b);

  expressions &m_table;
  const pair_halves &m_halves;
};

int
run_of_words::operation (rtx_code code, int a, int b)
{
  return a && b ? m_table.make (code, { a, b }) : 0;
}

int
run_of_words::word (const_rtx x)
{
  rtx_code code = GET_CODE (x);
  if (code == CONST_INT)
    return m_table.make (code, { INTVAL (x) });
  // The flags hold whether the last comparison was "less".
  if (code == LTU && GET_MODE (x) == word_mode && XEXP (x, 1) == const0_rtx
      && REG_P (XEXP (x, 0))
      && GET_MODE_CLASS (GET_MODE (XEXP (x, 0))) == MODE_CC)
    return words.count (REGNO (XEXP (x, 0))) ? words.at (REGNO (XEXP (x, 0)))
                                             : 0;
  if (code == COMPARE)
    return operation (LTU, word (XEXP (x, 0)), word (XEXP (x, 1)));
  if (GET_MODE (x) != word_mode)
    return 0;
  if (is_pseudo (x))
    return words.count (REGNO (x)) ? words.at (REGNO (x))
                                   : m_table.make (REG, { REGNO (x) });
  if (code == SUBREG && is_pseudo (SUBREG_REG (x)))
    {
      if (std::optional<int> which = half_named (x))
        return half (SUBREG_REG (x), *which);
      return 0;
    }
  if (code == MEM && !side_effects_p (x))
    return m_table.load (x);
  if (code == PLUS || code == AND)
    return operation (code, word (XEXP (x, 0)), word (XEXP (x, 1)));
  return 0;
}

int
run_of_words::half (rtx x, int which)
{
  if (CONST_SCALAR_INT_P (x))
    return m_table.make (CONST_INT,
                         { wide_int (rtx_mode_t (x, TImode)).elt (which) });
  if (is_pseudo (x))
    return m_halves.count (REGNO (x))
               ? word (m_halves.at (REGNO (x))[which])
               : m_table.make (SUBREG, { REGNO (x), which });
  if (GET_CODE (x) == ZERO_EXTEND)
    return word (which ? const0_rtx : XEXP (x, 0));
  if (GET_CODE (x) == LSHIFTRT && XEXP (x, 1) == GEN_INT (BITS_PER_WORD))
    return which ? word (const0_rtx) : half (XEXP (x, 0), 1);
  if (GET_CODE (x) != AND && GET_CODE (x) != PLUS)
    return 0;
  int a = half (XEXP (x, 0), which), b = half (XEXP (x, 1), which);
  if (GET_CODE (x) == PLUS && which == 1)
    a = operation (PLUS, operation (LTU, half (x, 0), half (XEXP (x, 0), 0)),
                   a);
  return operation (GET_CODE (x), a, b);
}

bool
run_of_words::run_old (const_rtx pattern)
{
  if (GET_CODE (pattern) == PARALLEL && XVECLEN (pattern, 0) == 2
      && GET_CODE (XVECEXP (pattern, 0, 1)) == CLOBBER)
    pattern = XVECEXP (pattern, 0, 0);
  if ((GET_CODE (pattern) != SET && GET_CODE (pattern) != CLOBBER)
      || !REG_P (XEXP (pattern, 0))
      || !m_halves.count (REGNO (XEXP (pattern, 0))))
    return false;
  if (GET_CODE (pattern) == CLOBBER)
    return true;
  int low = half (SET_SRC (pattern), 0), high = half (SET_SRC (pattern), 1);
  const std::array<rtx, 2> &to = m_halves.at (REGNO (SET_DEST (pattern)));
  words[REGNO (to[0])] = low;
  words[REGNO (to[1])] = high;
  return low && high;
}

bool
run_of_words::run_new (const_rtx pattern)
{
  bool is_parallel = GET_CODE (pattern) == PARALLEL;
  std::vector<std::pair<unsigned int, int>> results;
  for (int i = 0; i < (is_parallel ? XVECLEN (pattern, 0) : 1); i++)
    {
      const_rtx x = is_parallel ? XVECEXP (pattern, 0, i) : pattern;
      if ((GET_CODE (x) != SET && GET_CODE (x) != CLOBBER)
          || !REG_P (XEXP (x, 0)))
        return false;
      rtx to = XEXP (x, 0);
      bool is_flags = GET_MODE_CLASS (GET_MODE (to)) == MODE_CC;
      if (!is_flags && !(is_pseudo (to) && GET_MODE (to) == word_mode))
        return false;
      int value = GET_CODE (x) == SET ? word (SET_SRC (x)) : 0;
      if (GET_CODE (x) == SET
          && (!value || is_flags != (GET_CODE (SET_SRC (x)) == COMPARE)))
        return false;
      results.emplace_back (REGNO (to), value);
    }
  for (auto [regno, value] : results)
    words[regno] = value;
  return true;
}

// Is the hard register REGNO read from INSN on, before it is set?
bool
is_live_at (unsigned int regno, rtx_insn *insn, const saved_block &block)
{
  for (; insn && insn != NEXT_INSN (BB_END (block.bb)); insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn))
      {
        if (reg_referenced_p (regno_reg_rtx[regno], PATTERN (insn)))
          return true;
        if (reg_set_p (regno_reg_rtx[regno], insn))
          return false;
      }
  return bitmap_bit_p (block.live_out, regno);
}

// Is the pattern of OLD as it was, apart from naming halves in place of
// subregs?
bool
only_names_halves (const saved_insn &old, const pair_halves &halves)
{
  rtx wanted = copy_rtx (old.pattern);
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (place, array, &wanted, NONCONST)
    if (rtx x = **place; x && half_named (x) && REG_P (SUBREG_REG (x))
                         && halves.count (REGNO (SUBREG_REG (x))))
      **place = lowpart_subreg (
          GET_MODE (x), halves.at (REGNO (SUBREG_REG (x)))[*half_named (x)],
          word_mode);
  // GCC may have chosen a pattern that has a scratch register.
  rtx now = PATTERN (old.insn);
  if (GET_CODE (wanted) == SET && GET_CODE (now) == PARALLEL
      && XVECLEN (now, 0) == 2 && GET_CODE (XVECEXP (now, 0, 1)) == CLOBBER
      && GET_CODE (XEXP (XVECEXP (now, 0, 1), 0)) == SCRATCH)
    now = XVECEXP (now, 0, 0);
  return rtx_equal_p (wanted, now);
}

verdict
check_block (const saved_block &block, const pair_halves &halves,
             const_bitmap are_halves, unsigned int first_new)
{
  std::set<int> old_uids;
  for (const saved_insn &old : block.insns)
    old_uids.insert (INSN_UID (old.insn));
  insn_list now = insns_of (block.bb);
  auto next = now.begin ();
  for (auto old = block.insns.begin ();; ++old, ++next)
    {
      expressions table;
      run_of_words wanted (table, halves), found (table, halves);
      for (; old != block.insns.end ()
             && (!NONDEBUG_INSN_P (old->insn) || old->insn->deleted ());
           ++old)
        if (NONDEBUG_INSN_P (old->insn)
            && !wanted.run_old (with_plain_shift (old->pattern, old->notes)))
          return wrong_insn (old->insn,
                             "it has gone, but is no operation on a pair");
      rtx_insn *last = BB_HEAD (block.bb);
      for (; next != now.end () && !old_uids.count (INSN_UID (*next)); ++next)
        if (last = *next; !is_valid (last) || !found.run_new (PATTERN (last)))
          return wrong_insn (last, "it is new, but is no operation on words");
      for (auto [regno, value] : wanted.words)
        if (!found.words.count (regno) || found.words.at (regno) != value)
          return wrong_insn (last, "it leaves another value in a half");
      for (auto [regno, value] : found.words)
        if (HARD_REGISTER_NUM_P (regno)
                ? is_live_at (regno, NEXT_INSN (last), block)
                : regno < first_new
                      || (bitmap_bit_p (are_halves, regno)
                          && !wanted.words.count (regno)))
          return wrong_insn (last, "it changes a register that is in use");
      if (old == block.insns.end () && next == now.end ())
        return {};
      if (old == block.insns.end () || next == now.end () || *next != old->insn)
        return wrong_insn (last, "an instruction has left its place after it");
      if (!has_changed (*old))
        continue;
      if (!is_valid (old->insn) || !only_names_halves (*old, halves))
        return wrong_insn (old->insn, "its operation has changed");
    }
}

} // namespace

verdict
check_halves (const std::deque<saved_block> &saved, const pair_halves &halves,
              unsigned int first_new)
{
  auto_bitmap are_halves;
  for (const auto &[regno, both] : halves)
    {
      if (is_still_used (regno))
        return { verdict::wrong,
                 "r" + std::to_string (regno)
                     + " is split, but is still in use",
                 {} };
      for (rtx one : both)
        bitmap_set_bit (are_halves, REGNO (one));
    }
  for (const saved_block &block : saved)
    if (verdict result = check_block (block, halves, are_halves, first_new);
        result.kind != verdict::right)
      return result;
  return {};
}

} // namespace snug::rtl
