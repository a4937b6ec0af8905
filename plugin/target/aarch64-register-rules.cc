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

} // namespace snug::target
