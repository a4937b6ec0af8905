// After allocation, a load may write more of its register than it did, if no
// instruction of the new code depends on those bits.

#include "plugin/check/in-place.h"

#include "plugin/rtl/live-bits.h"

namespace snug::rtl
{
namespace
{

// Does PATTERN only put what the load OLD did in the same place, and something
// in the rest of that register?
bool
fills_register (const_rtx pattern, const register_load &old)
{
  if (GET_CODE (pattern) != SET || !REG_P (SET_DEST (pattern)))
    return false;
  rtx to = SET_DEST (pattern), from = SET_SRC (pattern);
  bool is_general
      = TEST_HARD_REG_BIT (reg_class_contents[GENERAL_REGS], REGNO (to));
  return REGNO (to) == REGNO (old.reg) && REG_NREGS (to) == 1
         && GET_CODE (from) == (is_general ? ZERO_EXTEND : VEC_DUPLICATE)
         && rtx_equal_p (XEXP (from, 0), old.mem)
         && MEM_VOLATILE_P (XEXP (from, 0)) == MEM_VOLATILE_P (old.mem);
}

// Adds the bindings after INSN in its block that show more than the part KEPT
// of its register.
void
find_stale_bindings (rtx_insn *insn, const_rtx kept,
                     std::vector<repair> &repairs)
{
  auto is_wider = [&] (const_rtx x)
    {
      return REG_P (x) && REGNO (x) == REGNO (kept)
             && (bits_of (x) & ~bits_of (kept));
    };
  for (rtx_insn *last = BB_END (BLOCK_FOR_INSN (insn)); insn != last;)
    {
      insn = NEXT_INSN (insn);
      if (DEBUG_BIND_INSN_P (insn)
          && has_part (INSN_VAR_LOCATION_LOC (insn), is_wider))
        repairs.push_back ({ insn, nullptr, nullptr });
      else if (NONDEBUG_INSN_P (insn) && reg_set_p (kept, insn))
        break;
    }
}

} // namespace

verdict
check_whole_loads (const edited_insns &edited)
{
  std::map<int, unsigned int> regnos;
  for (const saved_insn *old : edited)
    {
      std::optional<register_load> load = as_register_load (old->pattern);
      if (!load || !fills_register (PATTERN (old->insn), *load))
        return wrong_insn (old->insn, "its operation has changed");
      regnos[INSN_UID (old->insn)] = REGNO (load->reg);
    }
  std::map<int, uint64_t> live = live_bits_after (regnos);
  verdict result;
  for (const saved_insn *old : edited)
    {
      rtx kept = as_register_load (old->pattern)->reg;
      if (live.at (INSN_UID (old->insn)) & ~bits_of (kept)
          & bits_of (SET_DEST (PATTERN (old->insn))))
        return wrong_insn (old->insn, "it now overwrites bits that are live");
      if (MAY_HAVE_DEBUG_BIND_INSNS)
        find_stale_bindings (old->insn, kept, result.repairs);
    }
  return result;
}

} // namespace snug::rtl
