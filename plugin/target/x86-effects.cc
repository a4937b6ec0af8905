// What x86 instructions do beyond their patterns.  MXCSR, the segment bases,
// the shadow stack and the AMX tiles are reached only by volatile patterns. The
// x87 control word is switched before snug runs, through memory that is named.

#include "plugin/target/target.h"

namespace snug::target
{
namespace
{

bool
is_x87_value (const_rtx x)
{
  machine_mode mode = GET_MODE (x);
  return X87_FLOAT_MODE_P (mode)
         && !(SSE_FLOAT_MODE_P (mode) && TARGET_SSE_MATH);
}

bool
may_be_mmx (const_rtx x)
{
  if (GET_CODE (x) == ASM_OPERANDS)
    return strchr (ASM_OPERANDS_OUTPUT_CONSTRAINT (x), 'y');
  // The constraint of an input.
  if (GET_CODE (x) == ASM_INPUT)
    return GET_MODE (x) != VOIDmode && strchr (XSTR (x, 0), 'y');
  return REG_P (x)
         && (MMX_REGNO_P (REGNO (x))
             || (!TARGET_MMX_WITH_SSE && VECTOR_MODE_P (GET_MODE (x))
                 && VALID_MMX_REG_MODE (GET_MODE (x))));
}

} // namespace

// POPF can turn alignment checks on, and is not volatile.
void
add_hidden_effects (rtx_insn *insn, rtl::effects &hidden)
{
  rtx set = PATTERN (insn);
  hidden.orders_memory |= GET_CODE (set) == SET && REG_P (SET_DEST (set))
                          && REGNO (SET_DEST (set)) == FLAGS_REG
                          && side_effects_p (SET_SRC (set));
}

const char *
allocation_hazard ()
{
  auto has_mmx = [] (rtx_insn *insn)
    { return rtl::has_part (PATTERN (insn), may_be_mmx); };
  bool has_x87 = std::any_of (regno_reg_rtx + FIRST_PSEUDO_REGISTER,
                              regno_reg_rtx + max_reg_num (), [] (const_rtx reg)
                                { return reg && is_x87_value (reg); });
  return TARGET_MMX && has_x87 && rtl::has_insn (has_mmx)
             ? "MMX and x87 code share registers"
             : nullptr;
}

rtx
plain_form (rtx_insn *)
{
  return nullptr;
}

} // namespace snug::target
