#include "plugin/scalar/extensions/plan.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/transaction.h"

namespace snug::extensions
{
namespace
{

using rtl::width_of;
using pseudo_set = std::set<unsigned int>;

// The pseudos whose bits beyond their mode may reach a paradoxical subreg.  GCC
// can rely on what an instruction leaves there.
pseudo_set
find_overread ()
{
  pseudo_set result;
  std::vector<unsigned int> open;
  auto add = [&] (const_rtx x)
    {
      if (rtl::is_pseudo (x) && rtl::fills_word (GET_MODE (x))
          && result.insert (REGNO (x)).second)
        open.push_back (REGNO (x));
      return false;
    };
  for (int regno = FIRST_PSEUDO_REGISTER; regno < int (DF_REG_SIZE (df));
       regno++)
    if (rtx reg = regno_reg_rtx[regno];
        reg && rtl::is_pseudo (reg) && rtl::fills_word (GET_MODE (reg))
        && rtl::carried_mode (reg) != GET_MODE (reg))
      add (reg);
  for (size_t i = 0; i < open.size (); i++)
    for (df_ref def = DF_REG_DEF_CHAIN (open[i]); def;
         def = DF_REF_NEXT_REG (def))
      rtl::has_part (PATTERN (DF_REF_INSN (def)), add);
  return result;
}

// Does the target have one instruction that does what INSN does by its SET, and
// extends the result by CODE?
bool
can_extend (const rtx_insn *insn, rtx set, rtx_code code,
            rtl::known_widths &widths)
{
  rtx from = SET_SRC (set), wider = extended_word (from, code, widths);
  if (!wider)
    wider = extend_to_word (code, copy_rtx (from), GET_MODE (SET_DEST (set)));
  rtx scratch = gen_raw_REG (word_mode, LAST_VIRTUAL_REGISTER + 1);
  rtx pattern = with_set (PATTERN (insn), gen_rtx_SET (scratch, wider));
  rtx_insn *trial = rtl::recognized (pattern);
  // GCC may have added a clobber.
  if (!trial || PATTERN (trial) != pattern)
    return false;
  const insn_data_d &data = insn_data[INSN_CODE (trial)];
  return MEM_P (from) || rtl::is_extension (from)
         || REG_P (rtl::strip_subreg (from))
         || data.output_format != INSN_OUTPUT_FORMAT_SINGLE
         || strcmp (data.output.single, "#") != 0;
}

class planner
{
public:
  planner (rtl::known_widths &widths, const pseudo_set &refused)
      : m_widths (widths), m_refused (refused), m_overread (find_overread ())
  {
  }
  plan run (const rtl::insn_list &extensions);

private:
  bool can_widen (unsigned int regno, rtx_code code);
  std::vector<unsigned int> web_of (unsigned int regno, rtx_code code);
  bool is_served (const rtx_insn *insn, rtx_code code);
  int64_t gain_of (const std::vector<unsigned int> &web, rtx_code code);
  void decide (unsigned int regno);
  void add_copies ();
  void widen_result (const rtx_insn *insn);

  rtl::known_widths &m_widths;
  const pseudo_set &m_refused;
  const pseudo_set m_overread;
  // The extensions that would be copies if that pseudo were wider.
  std::multimap<unsigned int, rtx_insn *> m_waiting;
  std::map<std::pair<unsigned int, rtx_code>, bool> m_can_widen;
  // The pseudos whose web has been costed for an extension.
  std::set<std::pair<unsigned int, rtx_code>> m_costed;
  plan m_plan;
};

bool
planner::can_widen (unsigned int regno, rtx_code code)
{
  if (m_plan.widened.count (regno))
    return false;
  auto [known, is_new] = m_can_widen.try_emplace ({ regno, code }, false);
  if (!is_new || m_refused.count (regno) || m_overread.count (regno)
      || rtl::may_be_undefined (regno) || REG_POINTER (regno_reg_rtx[regno]))
    return known->second;
  // RISC-V's compare-and-swap, for one, counts on a 32-bit value having the
  // upper bits that a load gives it.
  if (rtx reg = regno_reg_rtx[regno];
      WORD_REGISTER_OPERATIONS && GET_MODE (reg) == SImode
      && code != SIGN_EXTEND
      && !m_widths.is_extended (reg, ZERO_EXTEND, width_of (reg) - 1))
    return false;
  for (df_ref def = DF_REG_DEF_CHAIN (regno); def; def = DF_REF_NEXT_REG (def))
    if (rtx set = rtl::whole_set (def);
        !set || set != rtl::only_set (DF_REF_INSN (def)) || side_effects_p (set)
        || !can_extend (DF_REF_INSN (def), set, code, m_widths))
      return false;
  for (df_ref use = DF_REG_USE_CHAIN (regno); use; use = DF_REF_NEXT_REG (use))
    if (rtx_insn *insn = DF_REF_INSN (use); NONDEBUG_INSN_P (insn))
      if (rtx x = DF_REF_REG (use);
          CALL_P (insn) || rtl::is_asm (insn)
          || (SUBREG_P (x)
              && !(width_of (x) && partial_subreg_p (x)
                   && subreg_lowpart_p (x))))
        return false;
  return known->second = true;
}

// The pseudos that REGNO is copied from, and so on.  They are widened together.
std::vector<unsigned int>
planner::web_of (unsigned int regno, rtx_code code)
{
  std::vector<unsigned int> web;
  auto add = [&] (const_rtx x)
    {
      if (rtl::is_pseudo (x) && can_widen (REGNO (x), code)
          && m_costed.emplace (REGNO (x), code).second)
        web.push_back (REGNO (x));
    };
  add (regno_reg_rtx[regno]);
  for (size_t i = 0; i < web.size (); i++)
    for (df_ref def = DF_REG_DEF_CHAIN (web[i]); def;
         def = DF_REF_NEXT_REG (def))
      add (SET_SRC (rtl::whole_set (def)));
  return web;
}

// Would the waiting extension INSN be a copy, if its pseudo were extended by
// CODE?
bool
planner::is_served (const rtx_insn *insn, rtx_code code)
{
  rtx reg = extended_pseudo (insn);
  return GET_CODE (SET_SRC (PATTERN (insn))) == code
         || m_widths.is_extended (reg, ZERO_EXTEND, width_of (reg) - 1);
}

// The extensions that go, less the copies that become extensions.
int64_t
planner::gain_of (const std::vector<unsigned int> &web, rtx_code code)
{
  pseudo_set members (web.begin (), web.end ());
  int64_t gain = 0;
  for (unsigned int regno : web)
    {
      for (auto [next, end] = m_waiting.equal_range (regno); next != end;
           ++next)
        if (is_served (next->second, code))
          gain += rtl::frequency_of (BLOCK_FOR_INSN (next->second));
      for (df_ref def = DF_REG_DEF_CHAIN (regno); def;
           def = DF_REF_NEXT_REG (def))
        {
          rtx from = SET_SRC (rtl::whole_set (def));
          if (!REG_P (rtl::strip_subreg (from))
              || extended_word (from, code, m_widths))
            continue;
          auto done = REG_P (from) ? m_plan.widened.find (REGNO (from))
                                   : m_plan.widened.end ();
          bool is_copy = done != m_plan.widened.end ()
                             ? done->second == code
                             : REG_P (from) && members.count (REGNO (from));
          if (!is_copy)
            gain -= optimize_function_for_size_p (cfun)
                        ? BB_FREQ_MAX
                        : rtl::frequency_of (DF_REF_BB (def));
        }
    }
  return gain;
}

void
planner::decide (unsigned int regno)
{
  std::vector<unsigned int> best;
  rtx_code best_code = UNKNOWN;
  int64_t best_gain = stressing () ? INT64_MIN : 0;
  for (rtx_code code : { SIGN_EXTEND, ZERO_EXTEND })
    {
      auto [first, end] = m_waiting.equal_range (regno);
      if (std::none_of (
              first, end, [&] (const auto &next)
                { return GET_CODE (SET_SRC (PATTERN (next.second))) == code; }))
        continue;
      std::vector<unsigned int> web = web_of (regno, code);
      if (int64_t gain = gain_of (web, code); !web.empty () && gain > best_gain)
        std::tie (best, best_code, best_gain) = std::tuple (web, code, gain);
    }
  if (best.empty () && !m_plan.widened.count (regno))
    trace ("r%u stays narrow: it cannot be extended for less", regno);
  for (unsigned int member : best)
    m_plan.widened[member] = best_code;
}

// GCC propagates the copy that INSN becomes only if it is one of whole pseudos.
void
planner::widen_result (const rtx_insn *insn)
{
  rtx to = SET_DEST (PATTERN (insn)), reg = extended_pseudo (insn);
  rtx_code code = GET_CODE (SET_SRC (PATTERN (insn)));
  if (!rtl::is_pseudo (to) || GET_MODE (to) == word_mode
      || (GET_MODE (reg) != word_mode && !m_plan.widened.count (REGNO (reg))))
    return;
  if (can_widen (REGNO (to), code) && gain_of ({ REGNO (to) }, code) >= 0)
    m_plan.widened[REGNO (to)] = code;
}

void
planner::add_copies ()
{
  for (auto [regno, insn] : m_waiting)
    if (auto found = m_plan.widened.find (regno);
        found != m_plan.widened.end () && is_served (insn, found->second))
      m_plan.copies[INSN_UID (insn)] = insn;
}

plan
planner::run (const rtl::insn_list &extensions)
{
  for (rtx_insn *insn : extensions)
    {
      rtx reg = extended_pseudo (insn), to = SET_DEST (PATTERN (insn)),
          from = SET_SRC (PATTERN (insn));
      if (m_overread.count (REGNO (to))
          || (HARD_REGISTER_P (to) && GET_MODE (to) != word_mode)
          || !m_widths.is_extended (reg, GET_CODE (from),
                                    width_of (XEXP (from, 0))))
        continue;
      if (width_of (reg)
          >= (WORD_REGISTER_OPERATIONS ? BITS_PER_WORD : width_of (to)))
        m_plan.copies[INSN_UID (insn)] = insn;
      else
        m_waiting.emplace (REGNO (reg), insn);
    }
  for (auto next = m_waiting.begin (); next != m_waiting.end ();
       next = m_waiting.upper_bound (next->first))
    decide (next->first);
  add_copies ();
  // The order of UIDs can depend on -g.
  for (rtx_insn *insn : extensions)
    if (m_plan.copies.count (INSN_UID (insn)))
      widen_result (insn);
  add_copies ();
  return m_plan;
}

} // namespace

rtx
extended_pseudo (const rtx_insn *insn)
{
  rtx set = PATTERN (insn);
  if (GET_CODE (set) != SET || !rtl::is_extension (SET_SRC (set))
      || !REG_P (SET_DEST (set)) || !width_of (SET_DEST (set)))
    return nullptr;
  rtx part = XEXP (SET_SRC (set), 0), reg = rtl::strip_subreg (part);
  return rtl::is_pseudo (reg) && width_of (part)
                 && width_of (reg) >= width_of (part)
                 && (part == reg || subreg_lowpart_p (part))
             ? reg
             : nullptr;
}

rtx
extend_to_word (rtx_code code, rtx x, machine_mode mode)
{
  if (CONST_INT_P (x))
    return simplify_const_unary_operation (code, word_mode, x, mode);
  if (GET_CODE (x) == ZERO_EXTEND || GET_CODE (x) == code)
    return gen_rtx_fmt_e (GET_CODE (x), word_mode, XEXP (x, 0));
  return gen_rtx_fmt_e (code, word_mode, x);
}

rtx
extended_word (rtx x, rtx_code code, rtl::known_widths &widths)
{
  auto word_of = [&] (rtx part) -> rtx
    {
      if (CONST_INT_P (part))
        return extend_to_word (code, part, GET_MODE (x));
      return SUBREG_P (part) && rtl::is_pseudo (SUBREG_REG (part))
                     && GET_MODE (SUBREG_REG (part)) == word_mode
                     && subreg_lowpart_p (part)
                 ? SUBREG_REG (part)
                 : nullptr;
    };
  rtx word = SUBREG_P (x) ? word_of (x) : nullptr;
  if (rtl::is_bitwise (x))
    if (rtx a = word_of (XEXP (x, 0)), b = word_of (XEXP (x, 1)); a && b)
      word = gen_rtx_fmt_ee (GET_CODE (x), word_mode, a, b);
  return word && widths.is_extended (word, code, width_of (x)) ? word : nullptr;
}

rtx
with_set (rtx pattern, rtx set)
{
  if (GET_CODE (pattern) == SET)
    return set;
  return gen_rtx_PARALLEL (
      VOIDmode, gen_rtvec (2, set, copy_rtx (XVECEXP (pattern, 0, 1))));
}

plan
make_plan (const rtl::insn_list &extensions, rtl::known_widths &widths,
           const pseudo_set &refused)
{
  return planner (widths, refused).run (extensions);
}

} // namespace snug::extensions
