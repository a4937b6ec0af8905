#include "plugin/liveness/allocator-hints.h"

#include "plugin/pass.h"

namespace snug::liveness
{
namespace
{

struct narrowed_classes
{
  static reg_class_t narrow (int regno, reg_class_t allowed, reg_class_t best);

  auto_bitmap general_only;
  rtl::scoped_value<decltype (&narrow)> hook{
    targetm.ira_change_pseudo_allocno_class, narrow
  };
};

reg_class_t
narrowed_classes::narrow (int regno, reg_class_t allowed, reg_class_t best)
{
  narrowed_classes &self = *rtl::held<narrowed_classes>;
  if (bitmap_bit_p (self.general_only, regno) && best != NO_REGS
      && reg_class_subset_p (best, GENERAL_REGS)
      && reg_class_subset_p (GENERAL_REGS, allowed))
    allowed = GENERAL_REGS;
  return self.hook.saved () (regno, allowed, best);
}

// Is operand I of the extracted instruction a constant that it cannot take, and
// that no kind of register can be loaded with?
bool
goes_to_pool (int i)
{
  rtx x = recog_data.operand[i];
  if (!CONST_SCALAR_INT_P (x) && !CONST_DOUBLE_P (x)
      && GET_CODE (x) != CONST_VECTOR)
    return false;
  return *recog_data.constraints[i]
         && targetm.preferred_reload_class (x, ALL_REGS) == NO_REGS
         && asm_operand_ok (x, recog_data.constraints[i], nullptr) <= 0;
}

} // namespace

void
keep_in_general_registers (unsigned regno)
{
  bitmap_set_bit (
      rtl::hold<narrowed_classes> (rtl::until::function_end).general_only,
      regno);
}

void
foresee_literal_pool (const machine &target)
{
  if (target.pool_register_is_named)
    return trace (
        "liveness leaves the literal pool's register to the asm or variable that names it");
  for (rtx_insn *insn = get_insns (); insn && !crtl->uses_const_pool;
       insn = NEXT_INSN (insn))
    {
      if (!NONDEBUG_INSN_P (insn) || recog_memoized (insn) < 0)
        continue;
      extract_insn (insn);
      for (int i = 0; i < recog_data.n_operands; i++)
        if (goes_to_pool (i))
          {
            if (!may_commit ())
              return;
            crtl->uses_const_pool = true;
            rtl::hold<foreseen_pool> (rtl::until::function_end);
            return report_change (
                insn, "liveness sets the literal pool's register aside in %s",
                current_function_name ());
          }
    }
}

} // namespace snug::liveness
