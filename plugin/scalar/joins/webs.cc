#include "plugin/scalar/joins/webs.h"

#include "plugin/rtl/changes.h"
#include "plugin/target/description.h"
#include "plugin/target/target.h"

namespace snug::joins
{
namespace
{

// A web that the target refuses costs a new start.
constexpr int max_starts = 4;

// Does TEST hold for each non-debug reference to REGNO?
template <typename Test>
bool
all_references (unsigned int regno, const Test &test)
{
  for (df_ref chain : { DF_REG_DEF_CHAIN (regno), DF_REG_USE_CHAIN (regno) })
    for (df_ref ref = chain; ref; ref = DF_REF_NEXT_REG (ref))
      if (!DF_REF_IS_ARTIFICIAL (ref) && NONDEBUG_INSN_P (DF_REF_INSN (ref))
          && !test (ref))
        return false;
  return true;
}

} // namespace

bool
is_plain_vector (machine_mode mode)
{
  return VECTOR_MODE_P (mode) && GET_MODE_CLASS (mode) != MODE_VECTOR_BOOL
         && known_ge (GET_MODE_SIZE (mode), UNITS_PER_WORD)
         && (!BYTES_BIG_ENDIAN
             || poly_int64 (GET_MODE_SIZE (mode)).is_constant ())
         && targetm.vector_mode_supported_p (mode)
         && known_eq (target::unpacked_size (mode), 0)
         && !(known_le (GET_MODE_SIZE (mode), 8)
              && target::describe ().has_mmx_vectors);
}

std::optional<vector_copy>
vector_copy_of (rtx_insn *insn)
{
  rtx set = NONJUMP_INSN_P (insn) ? single_set (insn) : nullptr;
  if (!set || !VECTOR_MODE_P (GET_MODE (SET_DEST (set))))
    return {};
  rtx to = rtl::strip_subreg (SET_DEST (set));
  rtx from = rtl::strip_subreg (SET_SRC (set));
  for (rtx reg : { to, from })
    if (!rtl::is_pseudo (reg) || !is_plain_vector (GET_MODE (reg))
        || maybe_ne (GET_MODE_SIZE (GET_MODE (reg)),
                     GET_MODE_SIZE (GET_MODE (SET_DEST (set)))))
      return {};
  if (multiple_sets (insn))
    return {};
  return vector_copy{ insn, to, from };
}

bool
is_replaceable (rtx reg)
{
  auto is_ordinary = [] (df_ref ref)
    {
      rtx_insn *insn = DF_REF_INSN (ref);
      // A REG_EQUIV note speaks of the pseudo's whole life.
      return NONJUMP_INSN_P (insn) && recog_memoized (insn) >= 0
             && !control_flow_insn_p (insn) && !insn_could_throw_p (insn)
             && !paradoxical_subreg_p (DF_REF_REG (ref))
             && !(DF_REF_REG_DEF_P (ref)
                  && find_reg_note (insn, REG_EQUIV, nullptr));
    };
  return all_references (REGNO (reg), is_ordinary);
}

std::vector<web>
webs_of (const std::vector<rtx> &seeds, bool (*connects) (const vector_copy &))
{
  std::vector<web> webs;
  auto_bitmap seen;
  for (rtx seed : seeds)
    {
      web found;
      for (std::vector<rtx> open = { seed }; !open.empty ();)
        {
          rtx reg = open.back ();
          open.pop_back ();
          if (!bitmap_set_bit (seen, REGNO (reg)) || !is_replaceable (reg))
            continue;
          found.insert (REGNO (reg));
          for (rtx_insn *insn : insns_with ({ REGNO (reg) }))
            if (auto copy = vector_copy_of (insn); copy && connects (*copy))
              open.insert (open.end (), { copy->to, copy->from });
        }
      if (!found.empty ())
        webs.push_back (std::move (found));
    }
  return webs;
}

rtl::insn_list
insns_with (const web &pseudos)
{
  rtl::insn_list insns;
  for (unsigned int regno : pseudos)
    all_references (regno, [&] (df_ref ref)
                      { return insns.emplace_back (DF_REF_INSN (ref)); });
  std::sort (insns.begin (), insns.end (), [] (rtx_insn *a, rtx_insn *b)
               { return INSN_UID (a) < INSN_UID (b); });
  insns.erase (std::unique (insns.begin (), insns.end ()), insns.end ());
  return insns;
}

std::vector<web>
rewrite_webs (std::vector<web> webs,
              const std::function<bool (rtl::transaction &, const web &)> &edit)
{
  for (int start = 0; start < max_starts && !webs.empty (); start++)
    {
      rtl::transaction change;
      auto refused
          = std::find_if_not (webs.begin (), webs.end (), [&] (const web &next)
                                { return edit (change, next); });
      if (refused == webs.end ())
        return change.commit () ? webs : std::vector<web> ();
      report_missed (nullptr, "the target has no instruction to rewrite r%d",
                     *refused->begin ());
      webs.erase (refused);
    }
  return {};
}

} // namespace snug::joins
