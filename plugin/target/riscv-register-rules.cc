// The overlaps that the V extension and the vector crypto extensions reserve,
// and that GCC's patterns allow.

#include "plugin/target/target.h"

namespace snug::target
{
namespace
{

using rtl::rule;

bool
is_vector_register (rtx x)
{
  return REG_P (rtl::strip_subreg (x)) && VECTOR_MODE_P (GET_MODE (x));
}

bool
is_mask (const_rtx x)
{
  return GET_MODE_CLASS (GET_MODE (x)) == MODE_VECTOR_BOOL;
}

int
element_width (const_rtx x)
{
  return is_mask (x) ? 1 : GET_MODE_UNIT_BITSIZE (GET_MODE (x));
}

// The operands of the UNSPEC X that a cipher's result may not overlap, as a
// range.
std::pair<int, int>
reserved_sources ([[maybe_unused]] const_rtx x)
{
#if HAVE_RISCV_VECTOR_CRYPTO
  switch (XINT (x, 1))
    {
    case UNSPEC_VSM3ME:
      return { 0, 1 };
    case UNSPEC_VSHA2MS:
    case UNSPEC_VSHA2CH:
    case UNSPEC_VSHA2CL:
      return { 1, 3 };
    case UNSPEC_VSM3C:
    case UNSPEC_VSM4RVS:
    case UNSPEC_VAESEFVS:
    case UNSPEC_VAESEMVS:
    case UNSPEC_VAESDFVS:
    case UNSPEC_VAESDMVS:
    case UNSPEC_VAESZVS:
      return { 1, 2 };
    default:
      break;
    }
#endif
  return { 0, 0 };
}

// A reduction writes one element, and may do so to the mask's register.
bool
is_reduction (rtx_insn *insn)
{
  attr_type type = get_attr_type (insn);
  return type == TYPE_VIRED || type == TYPE_VIWRED || type == TYPE_VFREDU
         || type == TYPE_VFREDO || type == TYPE_VFWREDU || type == TYPE_VFWREDO;
}

} // namespace

void
add_separations (rtx_insn *insn, rtx *pattern,
                 std::vector<rtl::separation> &found)
{
  if (!TARGET_VECTOR || CALL_P (insn) || recog_memoized (insn) < 0)
    return;
  rtx set
      = GET_CODE (*pattern) == PARALLEL ? XVECEXP (*pattern, 0, 0) : *pattern;
  if (GET_CODE (set) != SET)
    return;
  rtx *result = is_vector_register (SET_DEST (set)) ? &SET_DEST (set) : nullptr;
  std::vector<rtx *> inputs;
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (part, array, &set, NONCONST)
    if (rtx x = **part; is_vector_register (x))
      {
        if (*part != result)
          inputs.push_back (*part);
        part.skip_subrtxes ();
      }
    else if (GET_CODE (x) == UNSPEC && result)
      for (auto [i, end] = reserved_sources (x); i < end; i++)
        if (is_vector_register (XVECEXP (x, 0, i)))
          found.push_back (
              { result, &XVECEXP (x, 0, i), rule::reserved_source });

  for (size_t i = 0; i < inputs.size (); i++)
    {
      if (result && is_mask (*inputs[i]) && !is_mask (*result)
          && !is_reduction (insn))
        found.push_back ({ result, inputs[i], rule::masked_result });
      for (size_t j = 0; j < i; j++)
        if (element_width (*inputs[i]) != element_width (*inputs[j]))
          found.push_back ({ inputs[i], inputs[j], rule::element_width });
    }
}

poly_int64
unpacked_size (machine_mode)
{
  return 0;
}

} // namespace snug::target
