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

const char *
allocation_hazard ()
{
  // GCC takes such a vector to fit in the part of a register that calls keep,
  // though its elements are spread over all of it.
  if (TARGET_SVE && BYTES_PER_SVE_VECTOR.is_constant ())
    for (int regno = FIRST_PSEUDO_REGISTER; regno < max_reg_num (); regno++)
      if (DF_REG_SIZE (df) > unsigned (regno) && DF_REG_DEF_COUNT (regno) > 0
          && maybe_ne (unpacked_size (PSEUDO_REGNO_MODE (regno)), 0)
          && known_le (GET_MODE_SIZE (PSEUDO_REGNO_MODE (regno)), 16))
        return rtl::has_insn (
                   [] (const rtx_insn *insn)
                     { return CALL_P (insn) && !SIBLING_CALL_P (insn); })
                   ? "GCC could keep an unpacked SVE vector across a call"
                   : nullptr;
  return nullptr;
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
