#include "plugin/liveness/allocator-hints.h"

#include "plugin/pass.h"

namespace snug::liveness
{
namespace
{

decltype (targetm.ira_change_pseudo_allocno_class) target_hook;

// The pseudos to keep in general registers, and the function that they are in.
std::vector<bool> general_only;
int hinted_function = -1;

reg_class_t
narrow_class (int regno, reg_class_t allowed, reg_class_t best)
{
  if (cfun->funcdef_no == hinted_function
      && regno < static_cast<int> (general_only.size ()) && general_only[regno]
      && best != NO_REGS && reg_class_subset_p (best, GENERAL_REGS)
      && reg_class_subset_p (GENERAL_REGS, allowed))
    allowed = GENERAL_REGS;
  return target_hook (regno, allowed, best);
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
install_allocator_hints ()
{
  target_hook
      = std::exchange (targetm.ira_change_pseudo_allocno_class, narrow_class);
}

void
keep_in_general_registers (unsigned regno)
{
  if (std::exchange (hinted_function, cfun->funcdef_no) != cfun->funcdef_no)
    general_only.clear ();
  general_only.resize (max_reg_num ());
  general_only[regno] = true;
}

void
foresee_literal_pool ()
{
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
            return report_change (
                insn, "liveness sets the literal pool's register aside in %s",
                current_function_name ());
          }
    }
}

} // namespace snug::liveness
