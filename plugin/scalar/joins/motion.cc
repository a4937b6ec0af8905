#include "plugin/scalar/joins/motion.h"

#include "plugin/rtl/effects.h"
#include "plugin/rtl/rematerializable.h"

namespace snug::joins
{
namespace
{

bool
has_memory (const rtx_insn *insn)
{
  return contains_mem_rtx_p (PATTERN (insn));
}

bool
is_ordinary (rtx_insn *insn)
{
  return NONJUMP_INSN_P (insn) && !SCHED_GROUP_P (insn)
         && !RTX_FRAME_RELATED_P (insn) && recog_memoized (insn) >= 0
         && !rtl::is_barrier (insn) && !volatile_refs_p (PATTERN (insn))
         && !insn_could_throw_p (insn);
}

} // namespace

bool
is_movable (rtx_insn *insn)
{
  rtx set = single_set (insn);
  if (!set || side_effects_p (set) || !is_ordinary (insn))
    return false;
  df_ref def;
  FOR_EACH_INSN_DEF (def, insn)
    if (HARD_REGISTER_NUM_P (DF_REF_REGNO (def))
        && (!rtl::is_flags_register (DF_REF_REGNO (def))
            || !DF_REF_FLAGS_IS_SET (def, DF_REF_MUST_CLOBBER)))
      return false;
  rtx_insn *next = next_nonnote_nondebug_insn (insn);
  return !next || !INSN_P (next) || !SCHED_GROUP_P (next);
}

bool
can_pass (rtx_insn *insn, rtx_insn *other)
{
  df_ref ref, own;
  FOR_EACH_INSN_DEF (ref, other)
    FOR_EACH_INSN_USE (own, insn)
      if (DF_REF_REGNO (own) == DF_REF_REGNO (ref))
        return false;
  FOR_EACH_INSN_DEF (ref, insn)
    if (!HARD_REGISTER_NUM_P (DF_REF_REGNO (ref))
        && reg_mentioned_p (DF_REF_REAL_REG (ref), PATTERN (other)))
      return false;
  return is_ordinary (other) && !rtl::hidden_conflict (insn, other)
         && !(has_memory (insn) && has_memory (other)
              && (rtl::writes_memory (insn) || rtl::writes_memory (other)));
}

bool
can_cross (rtx_insn *insn, rtx_insn *first, rtx_insn *last)
{
  for (rtx_insn *other = first;; other = NEXT_INSN (other))
    if (other != insn && NONDEBUG_INSN_P (other) && !can_pass (insn, other))
      return false;
    else if (other == last || other == BB_END (BLOCK_FOR_INSN (first)))
      return other == last;
}

room::room (const_bitmap live)
{
  unsigned int regno;
  bitmap_iterator iterator;
  EXECUTE_IF_SET_IN_BITMAP (live, 0, regno, iterator)
    if (!HARD_REGISTER_NUM_P (regno))
      break;
    else if (rtl::is_flags_register (regno))
      m_has_flags = true;
    else
      m_has_others |= !fixed_regs[regno] && regno != HARD_FRAME_POINTER_REGNUM;
}

bool
room::takes (const rtx_insn *insn) const
{
  return !m_has_others && !(m_has_flags && rtl::clobbers_flags (insn));
}

} // namespace snug::joins
