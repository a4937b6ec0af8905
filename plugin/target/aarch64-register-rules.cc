// AArch64's constraints and the rules of all targets forbid all that its ISA
// does.

#include "plugin/target/target.h"

namespace snug::target
{

void
add_separations (rtx_insn *, rtx *, std::vector<rtl::separation> &)
{
}

// A partial SVE vector has each element in a wider container.
poly_int64
unpacked_size (machine_mode mode)
{
  bool is_partial = VECTOR_MODE_P (mode)
                    && GET_MODE_CLASS (mode) != MODE_VECTOR_BOOL
                    && aarch64_sve_mode_p (mode)
                    && maybe_lt (GET_MODE_SIZE (mode), BYTES_PER_SVE_VECTOR);
  return is_partial ? poly_int64 (BYTES_PER_SVE_VECTOR) : 0;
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

} // namespace snug::target
