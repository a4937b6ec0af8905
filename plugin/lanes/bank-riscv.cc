// The vector registers of RISC-V.

#include "plugin/lanes/bank.h"

namespace snug::lanes::bank
{

unsigned int
first_regno ()
{
  return V_REG_FIRST;
}

bool
holds (machine_mode mode)
{
  return TARGET_VECTOR && VECTOR_MODE_P (mode)
         && targetm.hard_regno_mode_ok (V_REG_FIRST, mode);
}

machine_mode
member_mode (machine_mode mode)
{
  return riscv_v_ext_tuple_mode_p (mode) ? riscv_vector::get_subpart_mode (mode)
                                         : mode;
}

} // namespace snug::lanes::bank
