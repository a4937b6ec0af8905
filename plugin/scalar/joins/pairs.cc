// Keeps two words apart that GCC packs into a vector only to pass a join.  The
// vector is then made where an instruction needs all of it, and is taken apart
// where one sets it.

#include "plugin/scalar/joins/webs.h"

#include "plugin/rtl/changes.h"
#include "plugin/scalar/joins/steps.h"
#include "plugin/target/description.h"

namespace snug::joins
{
namespace
{

// The SET of INSN, if all that it does is to pack two words into a pseudo.
rtx
packing_set (rtx_insn *insn)
{
  rtx set = NONJUMP_INSN_P (insn) ? PATTERN (insn) : nullptr;
  if (!set || GET_CODE (set) != SET || !rtl::is_word_pair (SET_SRC (set))
      || GET_CODE (SET_SRC (set)) != VEC_CONCAT
      || !rtl::is_pseudo (SET_DEST (set)) || side_effects_p (set))
    return nullptr;
  // Packing would round such floats.
  if (machine_mode mode = GET_MODE (SET_DEST (set));
      !is_plain_vector (mode)
      || (FLOAT_MODE_P (mode) && target::describe ().has_excess_precision))
    return nullptr;
  for (int i : { 0, 1 })
    if (rtx x = XEXP (SET_SRC (set), i); !rtl::is_pseudo (rtl::strip_subreg (x))
                                         && !MEM_P (x) && x != const0_rtx)
      return nullptr;
  return set;
}

bool
keeps_mode (const vector_copy &copy)
{
  return GET_MODE (copy.to) == GET_MODE (copy.from);
}

bool
is_copy_within (const web &pseudos, rtx_insn *insn)
{
  std::optional<vector_copy> copy = vector_copy_of (insn);
  return copy && is_in (pseudos, copy->to) && is_in (pseudos, copy->from);
}

// A read of one element.
struct selection
{
  rtx *place;
  unsigned int regno;
  int index;
};

std::optional<selection>
selection_at (rtx *place, const web &pseudos)
{
  rtx x = *place;
  if ((!SUBREG_P (x) && GET_CODE (x) != VEC_SELECT) || !REG_P (XEXP (x, 0))
      || !is_in (pseudos, XEXP (x, 0))
      || GET_MODE (x) != GET_MODE_INNER (GET_MODE (XEXP (x, 0))))
    return {};
  unsigned int regno = REGNO (XEXP (x, 0));
  if (SUBREG_P (x))
    return selection{ place, regno, maybe_ne (SUBREG_BYTE (x), 0U) };
  if (rtx index = XVECEXP (XEXP (x, 1), 0, 0);
      CONST_INT_P (index) && UINTVAL (index) < 2)
    return selection{ place, regno, int (INTVAL (index)) };
  return {};
}

// What an instruction, or a part of one, does with the pseudos of a web.
struct accesses
{
  accesses (rtx *pattern, const web &pseudos);

  std::vector<selection> selections;
  // The pseudos that are otherwise read, and those that are set.
  web read, written;
};

accesses::accesses (rtx *pattern, const web &pseudos)
{
  subrtx_ptr_iterator::array_type array;
  // Whether each place that is set keeps some of its bits.
  std::map<rtx *, bool> targets;
  FOR_EACH_SUBRTX_PTR (part, array, pattern, NONCONST)
    if (rtx x = **part; !x)
      continue;
    else if (GET_CODE (x) == SET || GET_CODE (x) == CLOBBER)
      targets[&XEXP (x, 0)] = false;
    else if (targets.count (*part)
             && (GET_CODE (x) == STRICT_LOW_PART
                 || GET_CODE (x) == ZERO_EXTRACT))
      targets[&XEXP (x, 0)] = true;
    else if (targets.count (*part) && is_in (pseudos, x))
      {
        written.insert (REGNO (rtl::strip_subreg (x)));
        if (targets[*part] || partial_subreg_p (x))
          read.insert (REGNO (rtl::strip_subreg (x)));
        part.skip_subrtxes ();
      }
    else if (std::optional<selection> one = selection_at (*part, pseudos))
      selections.push_back (*one), part.skip_subrtxes ();
    else if (REG_P (x) && is_in (pseudos, x))
      read.insert (REGNO (x));
}

// The instructions that splitting PSEUDOS saves and adds, by their frequency.
struct balance
{
  explicit balance (const web &pseudos);

  int64_t saved = 0, added = 0;
  int definitions = 0;
};

balance::balance (const web &pseudos)
{
  // Each integer has to change banks.  One float is in its place already.
  bool is_float = FLOAT_MODE_P (PSEUDO_REGNO_MODE (*pseudos.begin ()));
  int both = is_float ? 1 : 2;
  for (rtx_insn *insn : insns_with (pseudos))
    {
      int64_t frequency = rtl::frequency_of (BLOCK_FOR_INSN (insn));
      accesses found (&PATTERN (insn), pseudos);
      definitions += found.written.size ();
      rtx set = packing_set (insn);
      if (is_copy_within (pseudos, insn))
        continue;
      if (set && is_in (pseudos, SET_DEST (set)))
        {
          int loads = MEM_P (XEXP (SET_SRC (set), 0))
                      + MEM_P (XEXP (SET_SRC (set), 1));
          saved += frequency * std::max (both - loads, 0);
          found.written.clear ();
        }
      added += frequency * both * (found.read.size () + found.written.size ());
      // An element can be stored, or be an operand, at no cost.
      set = single_set (insn);
      for (const selection &one : found.selections)
        if (set && REG_P (SET_DEST (set))
            && (is_float
                    ? one.place == &SET_SRC (set)
                          && one.index != BYTES_BIG_ENDIAN
                    : one.place == &SET_SRC (set) || SUBREG_P (*one.place)))
          saved += frequency;
    }
}

bool
does_not_pay (const web &pseudos)
{
  balance sum (pseudos);
  trace ("splitting r%d would save %ld and add %ld", *pseudos.begin (),
         long (sum.saved), long (sum.added));
  // The frequencies are mostly guesses.
  return !stressing () && (sum.definitions < 2 || sum.saved <= 2 * sum.added);
}

class splitter
{
public:
  splitter (rtl::transaction &change, const web &pseudos);
  bool rewrite (rtx_insn *insn);

private:
  using words = std::array<rtx, 2>;
  rtl::replacements scalar_reads (const accesses &found) const;
  bool put_before (rtx_insn *insn, rtx to, rtx from);
  bool pack_before (rtx_insn *insn, const web &needed);
  bool unpack_after (rtx_insn *insn, const web &set);
  bool replace_by_moves (rtx_insn *insn, const words &to, words from);

  rtl::transaction &m_change;
  const web &m_pseudos;
  std::map<unsigned int, words> m_words;
};

splitter::splitter (rtl::transaction &change, const web &pseudos)
    : m_change (change), m_pseudos (pseudos)
{
  for (unsigned int regno : pseudos)
    for (rtx &word : m_words[regno])
      word = gen_reg_rtx (GET_MODE_INNER (PSEUDO_REGNO_MODE (regno)));
}

rtl::replacements
splitter::scalar_reads (const accesses &found) const
{
  rtl::replacements changes;
  for (const selection &one : found.selections)
    changes.push_back ({ one.place, m_words.at (one.regno)[one.index] });
  return changes;
}

bool
splitter::put_before (rtx_insn *insn, rtx to, rtx from)
{
  return m_change.insert_before (gen_rtx_SET (to, from), insn,
                                 INSN_LOCATION (insn));
}

bool
splitter::pack_before (rtx_insn *insn, const web &needed)
{
  for (unsigned int regno : needed)
    if (!put_before (insn, regno_reg_rtx[regno],
                     gen_rtx_VEC_CONCAT (PSEUDO_REGNO_MODE (regno),
                                         m_words[regno][0], m_words[regno][1])))
      return false;
  return true;
}

bool
splitter::unpack_after (rtx_insn *insn, const web &set)
{
  for (unsigned int regno : set)
    for (int i : { 0, 1 })
      {
        rtx word = m_words[regno][i];
        rtx index = gen_rtx_PARALLEL (VOIDmode, gen_rtvec (1, GEN_INT (i)));
        rtx element
            = gen_rtx_VEC_SELECT (GET_MODE (word), regno_reg_rtx[regno], index);
        if (!m_change.insert_after (gen_rtx_SET (word, element), insn,
                                    INSN_LOCATION (insn)))
          return false;
      }
  return true;
}

bool
splitter::replace_by_moves (rtx_insn *insn, const words &to, words from)
{
  if (reg_mentioned_p (to[0], from[1]))
    if (rtx kept = gen_reg_rtx (GET_MODE (to[1]));
        !put_before (insn, kept, std::exchange (from[1], kept)))
      return false;
  for (int i : { 0, 1 })
    if (to[i] != from[i] && !put_before (insn, to[i], from[i]))
      return false;
  m_change.remove (insn);
  return true;
}

bool
splitter::rewrite (rtx_insn *insn)
{
  if (is_copy_within (m_pseudos, insn))
    {
      vector_copy copy = *vector_copy_of (insn);
      return replace_by_moves (insn, m_words[REGNO (copy.to)],
                               m_words[REGNO (copy.from)]);
    }
  if (rtx set = packing_set (insn); set && is_in (m_pseudos, SET_DEST (set)))
    {
      rtx source = copy_rtx (SET_SRC (set));
      accesses found (&source, m_pseudos);
      for (auto [place, word] : scalar_reads (found))
        *place = word;
      return pack_before (insn, found.read)
             && replace_by_moves (insn, m_words[REGNO (SET_DEST (set))],
                                  { XEXP (source, 0), XEXP (source, 1) });
    }
  accesses found (&PATTERN (insn), m_pseudos);
  return (found.selections.empty ()
          || m_change.replace (insn, scalar_reads (found)))
         && pack_before (insn, found.read)
         && unpack_after (insn, found.written);
}

bool
split (rtl::transaction &change, const web &pseudos)
{
  splitter edits (change, pseudos);
  rtl::insn_list insns = insns_with (pseudos);
  return std::all_of (insns.begin (), insns.end (),
                      [&] (rtx_insn *insn) { return edits.rewrite (insn); });
}

} // namespace

void
split_pairs ()
{
  std::vector<rtx> seeds;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (rtx set = packing_set (insn))
      seeds.push_back (SET_DEST (set));
  if (seeds.empty ())
    return;
  std::vector<web> webs = webs_of (seeds, keeps_mode);
  webs.erase (std::remove_if (webs.begin (), webs.end (), does_not_pay),
              webs.end ());
  for (const web &done : rewrite_webs (std::move (webs), split))
    report_change (nullptr, "the two elements of r%d stay apart",
                   *done.begin ());
}

} // namespace snug::joins
