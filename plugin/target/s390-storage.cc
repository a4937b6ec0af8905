// IRA notes that a pseudo equals the memory that it came from, and LRA uses
// that memory if the pseudo gets no register.  "memory ^= pseudo" then becomes
// XC, which is wrong if the two words overlap in part.  Any change can decide
// which pseudos get no register, so in a changed function such memory is marked
// volatile, for which IRA makes no note.

#include "plugin/target/s390-storage.h"

#include "plugin/pass.h"
#include "plugin/rtl/effects.h"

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

// Marks the memory that REG is loaded from or stored to, if TARGET can overlap
// it.
void
hide_equivalences (const_rtx reg, const_rtx target)
{
  machine_mode mode = GET_MODE (target);
  for (df_ref chain :
       { DF_REG_DEF_CHAIN (REGNO (reg)), DF_REG_USE_CHAIN (REGNO (reg)) })
    for (df_ref ref = chain; ref; ref = DF_REF_NEXT_REG (ref))
      if (rtx set = single_set (DF_REF_INSN (ref));
          set && (SET_DEST (set) == reg || SET_SRC (set) == reg))
        if (rtx mem = SET_DEST (set) == reg ? SET_SRC (set) : SET_DEST (set);
            rtl::is_exposed (mem)
            && !(is_aligned (mem, mode) && is_aligned (target, mode)))
          {
            MEM_VOLATILE_P (mem) = true;
            trace ("r%d may not be taken from memory", REGNO (reg));
          }
}

class storage_guard : public pass
{
public:
  storage_guard () : pass ("liveness", "snug_storage") {}

private:
  bool gate (function *) override { return function_is_changed (); }
  unsigned int run (function *) override
  {
    for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
      if (rtx set = NONJUMP_INSN_P (insn) ? single_set (insn) : nullptr;
          set && rtl::is_exposed (SET_DEST (set))
          && GET_MODE (SET_DEST (set)) != QImode)
        if (rtx from = SET_SRC (set); GET_CODE (from) == AND
                                      || GET_CODE (from) == IOR
                                      || GET_CODE (from) == XOR)
          for (int i : { 0, 1 })
            if (rtx reg = rtl::strip_subreg (XEXP (from, i));
                rtl::is_pseudo (reg))
              hide_equivalences (reg, SET_DEST (set));
    return 0;
  }
};

} // namespace

void
register_storage_guard ()
{
  (new storage_guard)->insert (PASS_POS_INSERT_BEFORE, "ira");
}

} // namespace snug::target
