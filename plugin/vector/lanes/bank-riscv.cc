// The vector registers of RISC-V.

#include "plugin/vector/lanes/bank.h"

namespace snug::lanes::bank
{

unsigned int
first_regno ()
{
  return V_REG_FIRST;
}

// XTheadVector has no plain copies, and the checker no cells of less than a
// word.
bool
holds (machine_mode mode)
{
  return TARGET_VECTOR && !TARGET_XTHEADVECTOR
         && maybe_ge (BYTES_PER_RISCV_VECTOR, UNITS_PER_WORD)
         && VECTOR_MODE_P (mode)
         && targetm.hard_regno_mode_ok (V_REG_FIRST, mode);
}

machine_mode
member_mode (machine_mode mode)
{
  return riscv_v_ext_tuple_mode_p (mode) ? riscv_vector::get_subpart_mode (mode)
                                         : mode;
}

// A vector of a fixed size gets the registers that it needs on the shortest
// machine.  On a longer one, more of it is in the first.
bool
has_known_lanes (machine_mode mode)
{
  return hard_regno_nregs (V_REG_FIRST, mode) == 1
         || !GET_MODE_SIZE (mode).is_constant ()
         || BYTES_PER_RISCV_VECTOR.is_constant ();
}

} // namespace snug::lanes::bank
