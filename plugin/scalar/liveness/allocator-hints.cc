#include "plugin/scalar/liveness/allocator-hints.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/constraints.h"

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

} // namespace

void
keep_in_general_registers (unsigned regno)
{
  bitmap_set_bit (
      rtl::hold<narrowed_classes> (rtl::until::function_end).general_only,
      regno);
}

void
foresee_literal_pool ()
{
  for (rtx_insn *insn = get_insns (); insn && !crtl->uses_const_pool;
       insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn) && rtl::needs_literal_pool (insn))
      {
        if (!may_commit ())
          return;
        crtl->uses_const_pool = true;
        rtl::hold<target::foreseen_pool> (rtl::until::function_end);
        return report_change (insn,
                              "sets the literal pool's register aside in %s",
                              current_function_name ());
      }
}

} // namespace snug::liveness
