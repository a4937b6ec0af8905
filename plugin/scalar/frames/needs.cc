#include "plugin/scalar/frames/needs.h"

#include "plugin/rtl/constraints.h"
#include "plugin/scalar/frames/guards.h"
#include "plugin/target/description.h"

namespace snug::frames
{
namespace
{

bool
is_set_up_by_prologue (unsigned int regno)
{
  return regno == STACK_POINTER_REGNUM || regno == ARG_POINTER_REGNUM
         || regno == FRAME_POINTER_REGNUM
         || regno == unsigned (PIC_OFFSET_TABLE_REGNUM);
}

bool
needs_frame (rtx_insn *insn, const_hard_reg_set saved)
{
  if (CALL_P (insn))
    return !SIBLING_CALL_P (insn)
           || rtl::has_part (CALL_INSN_FUNCTION_USAGE (insn), rtl::is_pseudo);
  // An asm may count on the frame, or define a label.
  if (rtl::is_asm (insn) || can_throw_internal (insn))
    return true;
  df_ref ref;
  FOR_EACH_INSN_DEF (ref, insn)
    if (unsigned int regno = DF_REF_REGNO (ref);
        HARD_REGISTER_NUM_P (regno)
        && (TEST_HARD_REG_BIT (saved, regno) || is_set_up_by_prologue (regno)))
      return true;
  FOR_EACH_INSN_USE (ref, insn)
    if (unsigned int regno = DF_REF_REGNO (ref);
        is_set_up_by_prologue (regno) || regno == HARD_FRAME_POINTER_REGNUM)
      return true;
  return false;
}

} // namespace

const char *
why_not_wrapped ()
{
  if (!flag_shrink_wrap || !targetm.have_simple_return ())
    return "shrink-wrapping is off";
  if (crtl->profile && !targetm.profile_before_prologue ())
    return "the profiler is called after the prologue";
  if (crtl->calls_eh_return || cfun->calls_setjmp || cfun->has_nonlocal_label
      || crtl->has_nonlocal_goto || crtl->saves_all_registers)
    return "it takes part in a non-local jump";
  if (pic_offset_table_rtx && rtl::is_pseudo (pic_offset_table_rtx))
    return "it sets its GOT pointer on entry";
  for (const char *name : { "interrupt", "naked", "no_caller_saved_registers" })
    if (rtl::function_has_attribute (name))
      return "it has a prologue of a special kind";
  if (target::describe ().pool_register != INVALID_REGNUM
      && crtl->uses_const_pool && rtl::has_insn (rtl::needs_literal_pool))
    return "it sets up its literal pool on entry";
  return why_wrapping_is_wrong ();
}

HARD_REG_SET
saved_registers ()
{
  HARD_REG_SET saved = {};
  for (const target::register_bank &bank : target::describe ().banks)
    saved |= reg_class_contents[bank.members];
  HARD_REG_SET scratch = crtl->abi->full_reg_clobbers ();
  if (rtx link = INCOMING_RETURN_ADDR_RTX; REG_P (link))
    CLEAR_HARD_REG_BIT (scratch, REGNO (link));
  return saved & ~(scratch | fixed_reg_set);
}

bool
needs_frame (basic_block bb, const_hard_reg_set saved)
{
  for (edge e : bb->succs)
    if (e->flags & EDGE_COMPLEX && !(e->flags & EDGE_SIBCALL))
      return true;
  rtx_insn *insn;
  FOR_BB_INSNS (bb, insn)
    if (NONDEBUG_INSN_P (insn) && needs_frame (insn, saved))
      return true;
  return false;
}

} // namespace snug::frames
