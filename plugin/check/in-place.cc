#include "plugin/check/in-place.h"

#include "plugin/rtl/constraints.h"
#include "plugin/rtl/register-rules.h"

namespace snug::rtl
{
namespace
{

// The copy of an asm has scratches of its own, which equal no others.
bool
is_same_asm (const saved_insn &old)
{
  rtx now = PATTERN (old.insn);
  if (!is_asm (old.insn) || GET_CODE (now) != PARALLEL
      || GET_CODE (old.pattern) != PARALLEL
      || XVECLEN (now, 0) != XVECLEN (old.pattern, 0))
    return false;
  auto clobbers_memory = [] (const_rtx x)
    {
      return GET_CODE (x) == CLOBBER && MEM_P (XEXP (x, 0))
             && GET_CODE (XEXP (XEXP (x, 0), 0)) == SCRATCH;
    };
  for (int i = 0; i < XVECLEN (now, 0); i++)
    if (rtx a = XVECEXP (now, 0, i), b = XVECEXP (old.pattern, 0, i);
        !rtx_equal_p (a, b) && !(clobbers_memory (a) && clobbers_memory (b)))
      return false;
  return true;
}

} // namespace

bool
is_still_used (unsigned int regno)
{
  for (df_ref use = DF_REG_USE_CHAIN (regno); use; use = DF_REF_NEXT_REG (use))
    if (NONDEBUG_INSN_P (DF_REF_INSN (use)))
      return true;
  return DF_REG_DEF_COUNT (regno) > 0;
}

bool
has_changed (const saved_insn &old)
{
  return old.is_edited () && !is_same_asm (old);
}

verdict
wrong_insn (const rtx_insn *insn, const std::string &why)
{
  return { verdict::wrong,
           "insn " + std::to_string (INSN_UID (insn)) + ": " + why,
           {} };
}

verdict
check_in_place (const std::deque<saved_block> &saved, const widenings &wider)
{
  edited_insns edited;
  for (const saved_block &block : saved)
    {
      insn_list now = insns_of (block.bb);
      size_t count = 0;
      for (const saved_insn &old : block.insns)
        if (NONDEBUG_INSN_P (old.insn))
          {
            if (count == now.size () || now[count] != old.insn)
              return wrong_insn (old.insn, "it has left its place");
            count++;
            if (has_changed (old))
              edited.push_back (&old);
          }
      if (count < now.size ())
        return wrong_insn (now[count], "it is new");
    }
  for (const saved_insn *old : edited)
    if (!is_valid (old->insn)
        || (broken_rules (old->insn, PATTERN (old->insn))
            & ~broken_rules (old->insn, old->pattern)))
      return wrong_insn (old->insn, "it matches no pattern, or breaks a rule");
  return reload_completed ? check_whole_loads (edited)
                          : check_low_bits (edited, wider);
}

} // namespace snug::rtl
