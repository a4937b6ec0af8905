// s390 compares a byte or a halfword with a constant only in memory, and only
// at an address without an index.  GCC's patterns accept more, so the value
// goes through the stack, or the address through a register:
//
//   stc  %r6,163(%r15)      =>      llcr %r1,%r6
//   cli  163(%r15),92               cije %r1,92,.L2
//   je   .L2
//
//   la   %r1,0(%r2,%r3)     =>      llc  %r1,0(%r2,%r3)
//   cli  0(%r1),7                   cije %r1,7,.L2
//   je   .L2

#include "plugin/target/s390-passes.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/known-widths.h"
#include "plugin/rtl/transaction.h"
#include "plugin/target/s390-compares.h"

#include "tm-preds.h"

namespace snug::target
{
namespace
{

// Aliases are not worth asking about here.
bool
may_change_memory (rtx_insn *insn)
{
  return rtl::is_barrier (insn)
         || rtl::has_part (PATTERN (insn),
                           [] (const_rtx x)
                             {
                               return (GET_CODE (x) == SET
                                       || GET_CODE (x) == CLOBBER)
                                          ? contains_mem_rtx_p (XEXP (x, 0))
                                          : MEM_P (x) && MEM_VOLATILE_P (x);
                             });
}

// A word that already holds the zero extension of NARROW, from before INSN to
// READER.
rtx
extension_before (rtx narrow, rtx_insn *insn, rtx_insn *reader)
{
  int reach = 32;
  for (rtx_insn *earlier = prev_nonnote_nondebug_insn_bb (insn);
       earlier && NONJUMP_INSN_P (earlier) && reach-- > 0
       && !modified_in_p (narrow, earlier)
       && !(MEM_P (narrow) && may_change_memory (earlier));
       earlier = prev_nonnote_nondebug_insn_bb (earlier))
    if (rtx set = single_set (earlier);
        set && GET_CODE (SET_SRC (set)) == ZERO_EXTEND
        && rtx_equal_p (XEXP (SET_SRC (set), 0), narrow)
        && rtl::is_pseudo (SET_DEST (set))
        && (GET_MODE (SET_DEST (set)) == SImode
            || GET_MODE (SET_DEST (set)) == word_mode))
      return modified_between_p (SET_DEST (set), earlier, reader)
                 ? nullptr
                 : gen_lowpart (SImode, SET_DEST (set));
  return nullptr;
}

// Does INSN compare a byte or a halfword, of a pseudo or of plain memory?
bool
is_narrow_compare (const rtx_insn *insn)
{
  rtx set = PATTERN (insn);
  if (!TARGET_EXTIMM || !NONJUMP_INSN_P (insn) || GET_CODE (set) != SET
      || !widened_compare (SET_SRC (set)))
    return false;
  rtx narrow = XEXP (SET_SRC (set), 0);
  return MEM_P (narrow) ? !MEM_VOLATILE_P (narrow) && !insn_could_throw_p (insn)
                        : rtl::is_pseudo (rtl::strip_subreg (narrow));
}

// The branch that alone uses the result of INSN, if it could compare with
// NUMBER itself.  Otherwise null.
rtx_insn *
branch_to_fuse (rtx_insn *insn, rtx number)
{
  basic_block bb = BLOCK_FOR_INSN (insn);
  rtx_insn *jump = BB_END (bb);
  rtx flags = SET_DEST (PATTERN (insn));
  if (!TARGET_Z10 || TARGET_AVOID_CMP_AND_BRANCH || !JUMP_P (jump)
      || CROSSING_JUMP_P (jump) || GET_CODE (PATTERN (jump)) != SET
      || !any_condjump_p (jump) || reg_set_between_p (flags, insn, jump)
      || reg_used_between_p (flags, insn, jump)
      || bitmap_bit_p (DF_LR_OUT (bb), CC_REGNUM))
    return nullptr;
  rtx test = XEXP (SET_SRC (PATTERN (jump)), 0);
  // GCC takes the signed form for equality.
  int most = GET_MODE (flags) == CCZmode ? 127 : 255;
  return COMPARISON_P (test) && rtx_equal_p (XEXP (test, 0), flags)
                 && XEXP (test, 1) == const0_rtx
                 && condition_mode (GET_CODE (test)) == GET_MODE (flags)
                 && INTVAL (number) <= most
             ? jump
             : nullptr;
}

struct widening
{
  rtx_insn *insn;
  // Either may be null.
  rtx word;
  rtx_insn *jump;
};

std::optional<widening>
plan_widening (rtx_insn *insn, rtl::known_widths &widths)
{
  rtx compare = SET_SRC (PATTERN (insn));
  rtx narrow = XEXP (compare, 0), number = XEXP (widened_compare (compare), 1);
  rtx_insn *jump = branch_to_fuse (insn, number);
  widening plan
      = { insn, extension_before (narrow, insn, jump ? jump : insn), jump };
  bool pays = plan.jump && plan.word;
  if (MEM_P (narrow))
    pays |= plan.jump && !s_operand (narrow, VOIDmode);
  // A test for zero has a form for registers.  The pass "extensions" removes an
  // extension that is not needed.
  else if (number == const0_rtx)
    pays |= plan.jump && SUBREG_P (narrow) && subreg_lowpart_p (narrow)
            && widths.is_extended (SUBREG_REG (narrow), ZERO_EXTEND,
                                   rtl::width_of (narrow));
  else
    pays = true;
  return pays ? std::optional (plan) : std::nullopt;
}

bool
widen (rtl::transaction &change, const widening &plan)
{
  rtx_insn *insn = plan.insn;
  rtx compare = SET_SRC (PATTERN (insn));
  rtx wider = widened_compare (compare), word = plan.word;
  if (!word)
    {
      word = gen_reg_rtx (SImode);
      if (!change.insert_before (gen_rtx_SET (word, copy_rtx (XEXP (wider, 0))),
                                 insn, INSN_LOCATION (insn)))
        return false;
    }
  if (!plan.jump)
    return change.replace (insn, { { &XEXP (compare, 0), word },
                                   { &XEXP (compare, 1), XEXP (wider, 1) } });
  rtx branch = copy_rtx (PATTERN (plan.jump));
  rtx &test = XEXP (SET_SRC (branch), 0);
  test = gen_rtx_fmt_ee (GET_CODE (test), VOIDmode, word, XEXP (wider, 1));
  rtx fused = gen_rtx_PARALLEL (
      VOIDmode,
      gen_rtvec (2, branch, gen_hard_reg_clobber (CCmode, CC_REGNUM)));
  change.remove (insn);
  return change.replace (plan.jump, { { &PATTERN (plan.jump), fused } });
}

} // namespace

void
widen_compares ()
{
  if (!rtl::has_insn (is_narrow_compare))
    return;
  df_analyze ();
  rtl::known_widths widths;
  std::vector<widening> plans;
  std::vector<basic_block> blocks;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    for (rtx_insn *insn : rtl::insns_of (bb))
      if (std::optional<widening> plan = is_narrow_compare (insn)
                                             ? plan_widening (insn, widths)
                                             : std::nullopt)
        {
          plans.push_back (*plan);
          blocks.push_back (bb);
        }
  if (plans.empty ())
    return;
  rtl::transaction change (blocks);
  for (const widening &plan : plans)
    if (!widen (change, plan))
      return report_missed (nullptr, "insn %d takes no wider operand",
                            INSN_UID (plan.insn));
  if (change.commit ())
    report_change (nullptr, "%d comparisons of %s stay in registers",
                   int (plans.size ()), current_function_name ());
}

} // namespace snug::target
