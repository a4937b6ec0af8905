// What s390 instructions do beyond their patterns.  The FP control register and
// transactions are reached only by volatile patterns, and the condition code
// and the access registers are named.

#include "plugin/target/s390-compares.h"
#include "plugin/target/target.h"

namespace snug::target
{
namespace
{

// Like GCC, this trusts calls to leave the thread pointer alone.
bool
reads_constant_thread_pointer (const_rtx x)
{
  if (GET_CODE (x) != UNSPEC || XINT (x, 1) != UNSPEC_GET_TP
      || !REG_P (XVECEXP (x, 0, 0)) || REGNO (XVECEXP (x, 0, 0)) != TP_REGNUM)
    return false;
  for (df_ref def = DF_REG_DEF_CHAIN (TP_REGNUM); def;
       def = DF_REF_NEXT_REG (def))
    if (!DF_REF_IS_ARTIFICIAL (def) && !CALL_P (DF_REF_INSN (def)))
      return false;
  return true;
}

// The compare-and-branch PATTERN with TEST, as a branch on the condition code
// that a separate comparison would give.
rtx
with_explicit_compare (rtx pattern, rtx test)
{
  rtx choice = SET_SRC (XVECEXP (pattern, 0, 0));
  rtx on_code = gen_rtx_fmt_ee (GET_CODE (test), VOIDmode, compare_for (test),
                                const0_rtx);
  rtx branch = gen_rtx_SET (pc_rtx, gen_rtx_IF_THEN_ELSE (VOIDmode, on_code,
                                                          XEXP (choice, 1),
                                                          XEXP (choice, 2)));
  return gen_rtx_PARALLEL (VOIDmode,
                           gen_rtvec (2, branch, XVECEXP (pattern, 0, 1)));
}

} // namespace

void
add_hidden_effects (rtx_insn *insn, rtl::effects &hidden)
{
  // The epilogue has no tie to the stack, so an access through a pointer to a
  // local could come after the frame has gone.
  hidden.frees_frame = epilogue_completed && epilogue_contains (insn)
                       && (get_frame_size () != 0 || cfun->calls_alloca)
                       && reg_set_p (stack_pointer_rtx, insn);
  rtx set = single_set (insn);
  if (!set)
    return;
  rtx to = SET_DEST (set);
  // MVC, NC, OC and XC.
  if (rtl::is_exposed (to) && GET_MODE (to) != QImode)
    hidden.is_bytewise = rtl::has_part (
        SET_SRC (set), [&] (const_rtx x)
          { return rtl::is_exposed (x) && !rtx_equal_p (x, to); });
}

const char *
allocation_hazard ()
{
  // Under another allocation LRA may need a pool or a larger frame, and take
  // %r13 for it.  Only IRA checks that no asm clobbers that register.
  if (df_regs_ever_live_p (BASE_REGNUM) || global_regs[BASE_REGNUM])
    return "it names the literal pool's register";
  auto is_tbeginc = [] (const_rtx x)
    {
      return GET_CODE (x) == UNSPEC_VOLATILE && XINT (x, 1) == UNSPECV_TBEGINC;
    };
  auto begins = [&] (rtx_insn *insn)
    {
      return GET_CODE (PATTERN (insn)) == SET
             && is_tbeginc (SET_SRC (PATTERN (insn)));
    };
  return TARGET_HTM && rtl::has_insn (begins)
             ? "a constrained transaction has no room for spill code"
             : nullptr;
}

rtx
plain_form (rtx_insn *insn)
{
  rtx set = PATTERN (insn);
  if (rtx *test = fused_condition (insn))
    return with_explicit_compare (set, *test);
  if (GET_CODE (set) != SET)
    return nullptr;
  if (reads_constant_thread_pointer (SET_SRC (set)))
    return gen_rtx_SET (
        SET_DEST (set),
        gen_rtx_UNSPEC (Pmode, gen_rtvec (1, const0_rtx), UNSPEC_GET_TP));
  rtx wider = widened_compare (SET_SRC (set));
  return wider ? gen_rtx_SET (SET_DEST (set), wider) : nullptr;
}

} // namespace snug::target
