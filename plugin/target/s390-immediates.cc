// A compare-and-branch takes only a byte as its constant.  GCC counts on a
// larger one staying in a register, but the allocator may load it each time:
//
//   iilf %r1,123456         =>      cfi  %r2,123456
//   crje %r2,%r1,.L2                je   .L2

#include "plugin/target/s390-passes.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/transaction.h"
#include "plugin/target/s390-compares.h"

namespace snug::target
{
namespace
{

// The instruction that loads a number into REG just for JUMP, or null.
rtx_insn *
number_load (rtx reg, rtx_insn *jump)
{
  if (global_regs[REGNO (reg)])
    return nullptr;
  for (rtx_insn *insn = prev_nonnote_nondebug_insn_bb (jump);
       insn && NONJUMP_INSN_P (insn) && !reg_referenced_p (reg, PATTERN (insn));
       insn = prev_nonnote_nondebug_insn_bb (insn))
    if (rtx set = PATTERN (insn); reg_set_p (reg, insn))
      return GET_CODE (set) == SET && rtx_equal_p (SET_DEST (set), reg)
                     && CONST_INT_P (SET_SRC (set))
                     && !RTX_FRAME_RELATED_P (insn)
                 ? insn
                 : nullptr;
  return nullptr;
}

bool
use_immediate (rtx_insn *jump, rtx test, rtx_insn *load)
{
  rtl::transaction change ({ BLOCK_FOR_INSN (jump) });
  rtx compare = compare_for (test);
  XEXP (compare, 1) = SET_SRC (PATTERN (load));
  rtx flags = gen_rtx_REG (GET_MODE (compare), CC_REGNUM);
  rtx branch = copy_rtx (XVECEXP (PATTERN (jump), 0, 0));
  XEXP (SET_SRC (branch), 0)
      = gen_rtx_fmt_ee (GET_CODE (test), VOIDmode, flags, const0_rtx);
  if (!change.insert_before (gen_rtx_SET (flags, compare), jump,
                             INSN_LOCATION (jump))
      || !change.replace (jump, { { &PATTERN (jump), branch } }))
    return false;
  change.remove (load);
  return change.commit ();
}

} // namespace

void
compare_with_immediates ()
{
  std::vector<std::pair<rtx_insn *, rtx_insn *>> found;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    if (rtx *test
        = JUMP_P (BB_END (bb)) ? fused_condition (BB_END (bb)) : nullptr;
        test && REG_P (XEXP (*test, 1))
        && !reg_overlap_mentioned_p (XEXP (*test, 1), XEXP (*test, 0)))
      if (rtx_insn *load = number_load (XEXP (*test, 1), BB_END (bb)))
        found.emplace_back (BB_END (bb), load);
  if (found.empty ())
    return;
  df_analyze ();
  int count = 0;
  for (auto [jump, load] : found)
    if (!bitmap_bit_p (DF_LR_OUT (BLOCK_FOR_INSN (jump)),
                       REGNO (SET_DEST (PATTERN (load)))))
      count += use_immediate (jump, *fused_condition (jump), load);
  if (count > 0)
    report_change (nullptr, "%d comparisons of %s take an immediate", count,
                   current_function_name ());
}

} // namespace snug::target
