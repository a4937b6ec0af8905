// What AArch64 instructions do beyond their patterns.  FPCR and FPSR are
// reached only by volatile patterns.  FFR, ZA and ZT0 have registers that stand
// for them, gathers name all of memory, and the streaming mode changes at
// calls.

#include "plugin/target/target.h"

namespace snug::target
{

// These move a streaming vector, whatever the present length.
void
add_hidden_effects (rtx_insn *insn, rtl::effects &hidden)
{
  auto is_za_access = [] (const_rtx x)
    {
      return GET_CODE (x) == UNSPEC
             && (XINT (x, 1) == UNSPEC_SME_LDR
                 || XINT (x, 1) == UNSPEC_SME_STR);
    };
  hidden.exceeds_mem = TARGET_SME && !TARGET_STREAMING
                       && rtl::has_part (PATTERN (insn), is_za_access);
}

// A load or store of strided registers, as one of a tuple.
rtx
plain_form (rtx_insn *insn)
{
  if (!TARGET_STREAMING_SME2 || recog_memoized (insn) < 0)
    return nullptr;
  attr_stride_type type = get_attr_stride_type (insn);
  bool is_load = type == STRIDE_TYPE_LD1_STRIDED;
  if (!is_load && type != STRIDE_TYPE_ST1_STRIDED)
    return nullptr;
  rtx access
      = SET_SRC (is_load ? XVECEXP (PATTERN (insn), 0, 0) : PATTERN (insn));
  extract_insn (insn);
  rtx *operands = recog_data.operand;
  int count = recog_data.n_operands - 2;
  rtx memory = copy_rtx (operands[is_load ? count : 0]);
  rtx predicate = operands[is_load ? count + 1 : 1];
  machine_mode mode = GET_MODE (memory);
  rtx tuple = gen_rtx_CONCATN (
      mode, gen_rtvec_v (count, operands + (is_load ? 0 : 2)));
  rtvec inputs = !is_load ? gen_rtvec (3, predicate, tuple, memory)
                 : masked_loads_name_their_else_value
                     ? gen_rtvec (3, predicate, memory, CONST0_RTX (mode))
                     : gen_rtvec (2, predicate, memory);
  return gen_rtx_SET (is_load ? tuple : memory,
                      gen_rtx_UNSPEC (mode, inputs, XINT (access, 1)));
}

} // namespace snug::target
