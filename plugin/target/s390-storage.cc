// IRA notes that a pseudo equals the memory that it came from or goes to, and
// LRA uses that memory if the pseudo gets no register.  "memory ^= pseudo" then
// becomes XC, which is wrong if the two words overlap in part.  Any change can
// decide which pseudos get no register, so in a changed function such memory is
// marked volatile, for which IRA makes no note.  If the first change comes
// after IRA, the note is dropped.

#include "plugin/target/s390-passes.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/effects.h"
#include "plugin/rtl/transaction.h"

namespace snug::target
{
namespace
{

// The memory that INSN loads REG from or stores it to, or null.
rtx
memory_equal_to (const_rtx reg, rtx_insn *insn)
{
  rtx set = single_set (insn);
  if (!set || (SET_DEST (set) != reg && SET_SRC (set) != reg))
    return nullptr;
  rtx other = SET_DEST (set) == reg ? SET_SRC (set) : SET_DEST (set);
  return rtl::is_exposed (other) ? other : nullptr;
}

// The memory that OPERAND is, or that LRA may put in its place.
std::vector<rtx>
places_of (rtx operand)
{
  if (rtl::is_exposed (operand))
    return { operand };
  std::vector<rtx> places;
  if (rtx reg = rtl::strip_subreg (operand); rtl::is_pseudo (reg))
    for (df_ref chain :
         { DF_REG_DEF_CHAIN (REGNO (reg)), DF_REG_USE_CHAIN (REGNO (reg)) })
      for (df_ref ref = chain; ref; ref = DF_REF_NEXT_REG (ref))
        if (rtx mem = memory_equal_to (reg, DF_REF_INSN (ref)))
          places.push_back (mem);
  return places;
}

// Keeps LRA from putting SET's result and INPUT in words that overlap in part.
void
keep_apart (rtx set, rtx input)
{
  rtx result = SET_DEST (set);
  machine_mode mode = GET_MODE (result);
  bool stores = MEM_P (result);
  if (stores && MEM_P (input))
    return;
  for (rtx target : places_of (result))
    for (rtx source : places_of (input))
      if (!is_aligned (target, mode) || !is_aligned (source, mode))
        {
          rtx reg = rtl::strip_subreg (stores ? input : result);
          rtl::forbid_equivalence (reg, stores ? source : target);
          trace ("r%d may not be taken from memory", REGNO (reg));
        }
}

// The SET of INSN if it is an AND, IOR or XOR of several bytes, or null.
rtx
logical_set (rtx_insn *insn)
{
  rtx set = NONJUMP_INSN_P (insn) ? single_set (insn) : nullptr;
  if (!set || GET_MODE (SET_DEST (set)) == QImode)
    return nullptr;
  rtx_code code = GET_CODE (SET_SRC (set));
  return code == AND || code == IOR || code == XOR ? set : nullptr;
}

} // namespace

bool
is_aligned (const_rtx mem, machine_mode mode)
{
  return GET_MODE (mem) == mode
         && known_ge (MEM_ALIGN (mem), GET_MODE_BITSIZE (mode));
}

void
guard_storage ()
{
  if (!function_is_changed ())
    return;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (rtx set = logical_set (insn))
      for (rtx input : { XEXP (SET_SRC (set), 0), XEXP (SET_SRC (set), 1) })
        keep_apart (set, input);
}

} // namespace snug::target
