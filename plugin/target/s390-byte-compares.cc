// s390 compares a byte or a halfword with a constant only in memory, yet GCC's
// patterns accept a register too.  Its value then goes through the stack:
//
//   stc  %r6,163(%r15)      =>      llcr %r1,%r6
//   cli  163(%r15),92               clfi %r1,92

#include "plugin/target/s390-passes.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/transaction.h"
#include "plugin/target/s390-compares.h"

namespace snug::target
{
namespace
{

// A register that already holds the zero extension of NARROW just before INSN.
rtx
extension_before (rtx narrow, rtx_insn *insn)
{
  for (rtx_insn *earlier = prev_nonnote_nondebug_insn_bb (insn);
       earlier && NONJUMP_INSN_P (earlier) && !modified_in_p (narrow, earlier);
       earlier = prev_nonnote_nondebug_insn_bb (earlier))
    if (rtx set = single_set (earlier);
        set && GET_CODE (SET_SRC (set)) == ZERO_EXTEND
        && rtx_equal_p (XEXP (SET_SRC (set), 0), narrow)
        && rtl::is_pseudo (SET_DEST (set))
        && GET_MODE (SET_DEST (set)) == SImode)
      return modified_between_p (SET_DEST (set), earlier, insn)
                 ? nullptr
                 : SET_DEST (set);
  return nullptr;
}

// Would LRA store an operand of INSN just to compare it?
bool
compares_in_memory (const rtx_insn *insn)
{
  rtx set = PATTERN (insn);
  // A test for zero has a form for registers.
  return TARGET_EXTIMM && NONJUMP_INSN_P (insn) && GET_CODE (set) == SET
         && GET_CODE (SET_SRC (set)) == COMPARE
         && XEXP (SET_SRC (set), 1) != const0_rtx
         && rtl::is_pseudo (rtl::strip_subreg (XEXP (SET_SRC (set), 0)))
         && widened_compare (SET_SRC (set));
}

bool
widen (rtl::transaction &change, rtx_insn *insn)
{
  rtx compare = SET_SRC (PATTERN (insn));
  rtx wider = widened_compare (compare);
  rtx word = extension_before (XEXP (compare, 0), insn);
  if (!word)
    {
      word = gen_reg_rtx (SImode);
      if (!change.insert_before (gen_rtx_SET (word, copy_rtx (XEXP (wider, 0))),
                                 insn, INSN_LOCATION (insn)))
        return false;
    }
  return change.replace (insn, { { &XEXP (compare, 0), word },
                                 { &XEXP (compare, 1), XEXP (wider, 1) } });
}

} // namespace

rtx
widened_compare (rtx x)
{
  if (GET_CODE (x) != COMPARE || !CONST_INT_P (XEXP (x, 1))
      || (GET_MODE (x) != CCUmode && GET_MODE (x) != CCZmode))
    return nullptr;
  rtx narrow = XEXP (x, 0);
  machine_mode mode = GET_MODE (narrow);
  if ((mode != QImode && mode != HImode)
      || !(MEM_P (narrow) || REG_P (rtl::strip_subreg (narrow))))
    return nullptr;
  return gen_rtx_COMPARE (
      GET_MODE (x), gen_rtx_ZERO_EXTEND (SImode, narrow),
      GEN_INT (UINTVAL (XEXP (x, 1)) & GET_MODE_MASK (mode)));
}

void
widen_compares ()
{
  if (!rtl::has_insn (compares_in_memory))
    return;
  rtl::transaction change;
  int count = 0;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    for (rtx_insn *insn : rtl::insns_of (bb))
      if (compares_in_memory (insn))
        {
          if (!widen (change, insn))
            return report_missed (insn, "insn %d takes no wider operand",
                                  INSN_UID (insn));
          count++;
        }
  if (change.commit ())
    report_change (nullptr, "%d comparisons of %s stay in registers", count,
                   current_function_name ());
}

} // namespace snug::target
