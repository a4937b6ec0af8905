// IRA notes that a pseudo equals the memory that it came from, and LRA uses
// that memory if the pseudo gets no register.  "memory ^= pseudo" then becomes
// XC, which is wrong if the two words overlap in part.  Any change can decide
// which pseudos get no register, so in a changed function such memory is marked
// volatile, for which IRA makes no note.

#include "plugin/target/s390-storage.h"

#include "plugin/pass.h"
#include "plugin/rtl/effects.h"
#include "plugin/rtl/transaction.h"

namespace snug::target
{
namespace
{

// Two aligned words of one size are the same word, or apart.
bool
is_aligned (const_rtx mem, machine_mode mode)
{
  return GET_MODE (mem) == mode
         && known_ge (MEM_ALIGN (mem), GET_MODE_BITSIZE (mode));
}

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

// Keeps REG from being taken from memory that TARGET can overlap in part.
void
hide_equivalences (const_rtx reg, const_rtx target)
{
  machine_mode mode = GET_MODE (target);
  for (df_ref chain :
       { DF_REG_DEF_CHAIN (REGNO (reg)), DF_REG_USE_CHAIN (REGNO (reg)) })
    for (df_ref ref = chain; ref; ref = DF_REF_NEXT_REG (ref))
      if (rtx mem = memory_equal_to (reg, DF_REF_INSN (ref));
          mem && !(is_aligned (mem, mode) && is_aligned (target, mode)))
        {
          rtl::forbid_equivalence (mem);
          trace ("r%d may not be taken from memory", REGNO (reg));
        }
}

// The SET of INSN if it stores an AND, IOR or XOR of several bytes, or null.
rtx
logical_store (rtx_insn *insn)
{
  rtx set = NONJUMP_INSN_P (insn) ? single_set (insn) : nullptr;
  if (!set || !rtl::is_exposed (SET_DEST (set))
      || GET_MODE (SET_DEST (set)) == QImode)
    return nullptr;
  rtx_code code = GET_CODE (SET_SRC (set));
  return code == AND || code == IOR || code == XOR ? set : nullptr;
}

class storage_guard : public pass
{
public:
  storage_guard () : pass ("liveness", "snug_storage") {}

private:
  bool gate (function *) override { return function_is_changed (); }
  unsigned int run (function *) override;
};

unsigned int
storage_guard::run (function *)
{
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (rtx set = logical_store (insn))
      for (rtx input : { XEXP (SET_SRC (set), 0), XEXP (SET_SRC (set), 1) })
        if (rtl::is_pseudo (rtl::strip_subreg (input)))
          hide_equivalences (rtl::strip_subreg (input), SET_DEST (set));
  return 0;
}

} // namespace

void
register_storage_guard ()
{
  (new storage_guard)->insert (PASS_POS_INSERT_BEFORE, "ira");
}

} // namespace snug::target
