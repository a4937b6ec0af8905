// A narrow pseudo whose definitions can all extend it becomes a word, and its
// extensions become copies, in whichever blocks they are:
//
//   c:QI = [p]              =>      w:DI = zero_extend ([p])
//   ...                             ...
//   x:DI = zero_extend (c)          x:DI = w
//   [q] = c                         [q] = low part of w
//
// So does an extension of a value that is extended already.  GCC's "ree" does
// part of this after allocation, when the copy can no longer be coalesced.

#include "plugin/scalar/extensions/extensions.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/transaction.h"
#include "plugin/scalar/extensions/plan.h"

namespace snug::extensions
{
namespace
{

// A plan is made again without the pseudos that an instruction needs narrow.
constexpr int max_attempts = 3;

class rewriter
{
public:
  rewriter (const plan &chosen, rtl::known_widths &widths);
  // Adds to REFUSED what keeps it from succeeding.
  bool edit (std::set<unsigned int> &refused);
  bool commit () { return m_change->commit (m_change->check_in_place ()); }

private:
  rtx wide_of (const_rtx x) const;
  rtx low_part (machine_mode mode, rtx reg) const;
  rtx with_low_parts (rtx x) const;
  rtx word_for (rtx from, rtx narrow) const;
  rtx new_pattern (rtx_insn *insn) const;

  const plan &m_plan;
  rtl::known_widths &m_widths;
  // By UID.
  std::map<int, rtx_insn *> m_insns;
  rtl::widenings m_wider;
  std::optional<rtl::transaction> m_change;
};

rewriter::rewriter (const plan &chosen, rtl::known_widths &widths)
    : m_plan (chosen), m_widths (widths), m_insns (chosen.copies)
{
  for (auto [regno, code] : m_plan.widened)
    for (df_ref chain : { DF_REG_DEF_CHAIN (regno), DF_REG_USE_CHAIN (regno) })
      for (df_ref ref = chain; ref; ref = DF_REF_NEXT_REG (ref))
        m_insns[DF_REF_INSN_UID (ref)] = DF_REF_INSN (ref);
  std::vector<basic_block> blocks;
  for (auto [uid, insn] : m_insns)
    blocks.push_back (BLOCK_FOR_INSN (insn));
  m_change.emplace (blocks);
  for (auto [regno, code] : m_plan.widened)
    m_wider[regno] = m_change->widen (regno_reg_rtx[regno], word_mode);
}

rtx
rewriter::wide_of (const_rtx x) const
{
  auto found = REG_P (x) ? m_wider.find (REGNO (x)) : m_wider.end ();
  return found == m_wider.end () ? nullptr : found->second;
}

rtx
rewriter::low_part (machine_mode mode, rtx reg) const
{
  rtx whole = wide_of (reg) ? wide_of (reg) : reg;
  return lowpart_subreg (mode, whole, GET_MODE (whole));
}

// A copy of X that reads no widened pseudo.
rtx
rewriter::with_low_parts (rtx x) const
{
  x = copy_rtx (x);
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (place, array, &x, NONCONST)
    if (rtx part = **place; part && wide_of (rtl::strip_subreg (part)))
      {
        // A debug instruction may have any subreg.
        rtx reg = rtl::strip_subreg (part);
        if (part == reg
            || (partial_subreg_p (part) && subreg_lowpart_p (part)
                && rtl::width_of (part)))
          **place = low_part (GET_MODE (part), reg);
        else
          return gen_rtx_UNKNOWN_VAR_LOC ();
        place.skip_subrtxes ();
      }
  return x;
}

// What to set the word to that stands for NARROW, which was set to FROM.
rtx
rewriter::word_for (rtx from, rtx narrow) const
{
  rtx_code code = m_plan.widened.at (REGNO (narrow));
  if (wide_of (from) && m_plan.widened.at (REGNO (from)) == code)
    return wide_of (from);
  if (rtx word = extended_word (from, code, m_widths))
    return word;
  return extend_to_word (code, with_low_parts (from), GET_MODE (narrow));
}

rtx
rewriter::new_pattern (rtx_insn *insn) const
{
  rtx set = rtl::only_set (insn);
  if (!set)
    return with_low_parts (PATTERN (insn));
  rtx to = SET_DEST (set), wide = wide_of (to);
  if (!m_plan.copies.count (INSN_UID (insn)))
    return wide ? with_set (PATTERN (insn),
                            gen_rtx_SET (wide, word_for (SET_SRC (set), to)))
                : with_low_parts (PATTERN (insn));
  rtx reg = extended_pseudo (insn);
  if (!wide)
    return gen_rtx_SET (to, low_part (GET_MODE (to), reg));
  // Is the word that is copied extended as the new one has to be?
  rtx_code inner = GET_CODE (SET_SRC (set)),
           outer = m_plan.widened.at (REGNO (to));
  bool fits = (inner == ZERO_EXTEND || outer == SIGN_EXTEND)
              && (wide_of (reg)
                      ? m_plan.widened.at (REGNO (reg)) == inner
                            || m_widths.is_extended (reg, ZERO_EXTEND,
                                                     rtl::width_of (reg) - 1)
                      : GET_MODE (reg) == word_mode);
  return gen_rtx_SET (wide, fits ? low_part (word_mode, reg)
                                 : word_for (SET_SRC (set), to));
}

bool
rewriter::edit (std::set<unsigned int> &refused)
{
  // What is known of the pseudos has to be asked before any edit.
  std::vector<std::pair<rtx_insn *, rtx>> patterns;
  for (auto [uid, insn] : m_insns)
    if (DEBUG_INSN_P (insn))
      m_change->rebind (insn, with_low_parts (INSN_VAR_LOCATION_LOC (insn)));
    else
      patterns.emplace_back (insn, new_pattern (insn));
  bool is_done = true;
  for (auto [insn, pattern] : patterns)
    {
      rtx_code shape = GET_CODE (pattern);
      if (m_change->replace (insn, { { &PATTERN (insn), pattern } },
                             [insn = insn, shape]
                               { return GET_CODE (PATTERN (insn)) == shape; }))
        continue;
      trace ("insn %d takes no wider pseudo", INSN_UID (insn));
      is_done = false;
      rtl::has_part (
          PATTERN (insn), [&] (const_rtx x)
            { return wide_of (x) && (refused.insert (REGNO (x)), false); });
    }
  return is_done;
}

} // namespace

void
run ()
{
  // With -m31 -mzarch, a call preserves only half of a word.
  if (Pmode != word_mode)
    return trace ("declined: an address is narrower than a word");
  rtl::insn_list extensions;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONJUMP_INSN_P (insn) && extended_pseudo (insn))
      extensions.push_back (insn);
  if (extensions.empty ())
    return;
  df_analyze ();
  rtl::known_widths widths;
  std::set<unsigned int> refused;
  for (int attempt = 0; attempt < max_attempts; attempt++)
    {
      plan chosen = make_plan (extensions, widths, refused);
      if (chosen.copies.empty ())
        return;
      rewriter code (chosen, widths);
      if (!code.edit (refused))
        continue;
      if (code.commit ())
        report_change (nullptr,
                       "%d extensions of %s go, and %d pseudos are widened",
                       int (chosen.copies.size ()), current_function_name (),
                       int (chosen.widened.size ()));
      return;
    }
}

} // namespace snug::extensions
