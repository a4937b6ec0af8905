// The FP, Advanced SIMD and SVE registers of AArch64.

#include "plugin/vector/lanes/bank.h"

#include "insn-opinit.h"

#include "plugin/rtl/function-state.h"

namespace snug::lanes::bank
{
namespace
{

// INSN's attribute of that name, for any kind of insn.
attr_stride_type
stride_type (rtx_insn *insn)
{
  return NONJUMP_INSN_P (insn) && recog_memoized (insn) >= 0
             ? get_attr_stride_type (insn)
             : STRIDE_TYPE_NONE;
}

} // namespace

unsigned int
first_regno ()
{
  return V0_REGNUM;
}

bool
holds (machine_mode mode)
{
  return (VECTOR_MODE_P (mode) || SCALAR_FLOAT_MODE_P (mode) || mode == OImode
          || mode == CImode || mode == XImode)
         && GET_MODE_CLASS (mode) != MODE_VECTOR_BOOL
         && targetm.hard_regno_mode_ok (V0_REGNUM, mode);
}

machine_mode
member_mode (machine_mode mode)
{
  int count = hard_regno_nregs (V0_REGNUM, mode);
  if (count <= 1)
    return mode;
  if (aarch64_sve_mode_p (mode))
    return aarch64_full_sve_mode (GET_MODE_INNER (mode)).require ();
  return known_eq (GET_MODE_SIZE (mode), 8 * count) ? V8QImode : V16QImode;
}

bool
has_known_lanes (machine_mode)
{
  return true;
}

bool
can_stride (rtx_insn *insn)
{
  if (!TARGET_STREAMING_SME2)
    return false;
  attr_stride_type type = stride_type (insn);
  return type == STRIDE_TYPE_LD1_CONSECUTIVE
         || type == STRIDE_TYPE_ST1_CONSECUTIVE;
}

bool
is_strided (rtx_insn *insn)
{
  attr_stride_type type = stride_type (insn);
  return type == STRIDE_TYPE_LD1_STRIDED || type == STRIDE_TYPE_ST1_STRIDED;
}

// A strided list stays within z0-z15 or z16-z31.
register_set
strided_starts (int count)
{
  register_set low_half = (1U << stride (count)) - 1;
  return low_half | low_half << 16;
}

int
stride (int count)
{
  return 16 / count;
}

rtx
strided_pattern (rtx_insn *insn, unsigned int first)
{
  bool is_load = stride_type (insn) == STRIDE_TYPE_LD1_CONSECUTIVE;
  int code = XINT (SET_SRC (PATTERN (insn)), 1);
  extract_insn (insn);
  machine_mode mode = GET_MODE (recog_data.operand[is_load ? 0 : 1]);
  rtx memory = recog_data.operand[is_load ? 1 : 0];
  rtx predicate = recog_data.operand[2];
  int count = hard_regno_nregs (V0_REGNUM, mode);
  auto z = [&] (int index)
    {
      return gen_rtx_REG (member_mode (mode), first + index * stride (count));
    };
  if (is_load)
    return count == 2 ? gen_aarch64_strided2 (code, mode, z (0), z (1), memory,
                                              predicate)
                      : gen_aarch64_strided4 (code, mode, z (0), z (1), z (2),
                                              z (3), memory, predicate);
  return count == 2 ? gen_aarch64_strided2 (code, mode, memory, predicate,
                                            z (0), z (1))
                    : gen_aarch64_strided4 (code, mode, memory, predicate,
                                            z (0), z (1), z (2), z (3));
}

bool
copies_first (rtx_insn *insn, int alternative)
{
  if (INSN_CODE (insn) < 0)
    return false;
  // Attributes take the alternative from here, if INSN is the cached insn.
  rtl::scoped_value<rtx_insn *> cached (recog_data.insn, insn);
  rtl::scoped_value<int> chosen (which_alternative, alternative);
  return get_attr_movprfx (insn) == MOVPRFX_YES;
}

void
run_early_allocator ()
{
  static opt_pass *const early_ra = make_pass_aarch64_early_ra (g);
  rtl::scoped_value<FILE *> quiet (dump_file, nullptr);
  if (early_ra->gate (cfun))
    early_ra->execute (cfun);
}

} // namespace snug::lanes::bank
