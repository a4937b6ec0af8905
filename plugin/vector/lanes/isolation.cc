#include "plugin/vector/lanes/isolation.h"

#include "plugin/rtl/register-rules.h"

namespace snug::lanes
{
namespace
{

// The lane that the partial reference REF lies in, if there is just one.
std::optional<int>
enclosing_lane (const reference &ref)
{
  rtx x = *ref.place;
  // The bits beyond a pseudo's own mode would not be copied.
  if (paradoxical_subreg_p (x))
    return {};
  if (ref.count == 1)
    return ref.first;
  machine_mode whole = PSEUDO_REGNO_MODE (ref.regno);
  machine_mode member = bank::member_mode (whole);
  int lane;
  poly_uint64 offset;
  if (SUBREG_P (x) && lane_count (member) == 1
      && can_div_trunc_p (SUBREG_BYTE (x), GET_MODE_SIZE (member), &lane,
                          &offset)
      && known_le (offset + GET_MODE_SIZE (GET_MODE (x)),
                   GET_MODE_SIZE (member))
      && validate_subreg (GET_MODE (x), member, nullptr, offset))
    return lane;
  return {};
}

// Where the subreg X starts in its lane, which has mode LANE_MODE.
poly_uint64
offset_in_lane (rtx x, machine_mode lane_mode)
{
  int lane;
  poly_uint64 offset;
  return can_div_trunc_p (SUBREG_BYTE (x), GET_MODE_SIZE (lane_mode), &lane,
                          &offset)
             ? offset
             : poly_uint64 (SUBREG_BYTE (x));
}

// Sets aside what LRA needs to reload every operand of INSN.  Returns false if
// single registers are not enough for that.
bool
reserve_registers (rtx_insn *insn, isolation &result)
{
  if (!rtl::extract_operands (insn) || recog_data.n_alternatives == 0)
    return false;
  int least = INT_MAX, most = 0;
  for (const rtl::alternative &form :
       rtl::alternatives_of (insn, get_enabled_alternatives (insn)))
    {
      int count = 0;
      for (int slot = 0; slot < recog_data.n_operands; slot++)
        if (reg_class cl = form.class_of (slot);
            class_members (cl) && !reg_classes_intersect_p (cl, GENERAL_REGS))
          {
            machine_mode mode = recog_data.operand_mode[slot];
            if (lane_count (mode) > 1)
              return false;
            result.reserve_class &= mode == VOIDmode
                                        ? class_members (cl)
                                        : starts_in (form, slot, mode);
            count++;
          }
      least = std::min (least, count);
      most = std::max (most, count);
    }
  auto is_integer
      = [] (const stand_in &one) { return SCALAR_INT_MODE_P (one.mode); };
  bool avoids_bank = least == 0
                     && std::all_of (result.stand_ins.begin (),
                                     result.stand_ins.end (), is_integer);
  if (!avoids_bank)
    result.reserve = std::max<int> (most, result.stand_ins.size ());
  return popcount_hwi (result.reserve_class) >= result.reserve;
}

} // namespace

std::optional<isolation>
isolate (rtx_insn *insn, const std::vector<reference> &references)
{
  if (CALL_P (insn) || rtl::is_asm (insn))
    return {};
  isolation result;
  int defs = 0;
  for (const reference &ref : references)
    {
      // Two results could lie in one lane.
      if (ref.is_hard () || (ref.is_def && ++defs > 1))
        return {};
      if (ref.is_simple)
        {
          if (ref.count > 1)
            return {};
          result.stand_ins.push_back (
              { ref, ref.place, GET_MODE (*ref.place), ref.is_def, false });
          continue;
        }
      std::optional<int> lane = enclosing_lane (ref);
      machine_mode mode = bank::member_mode (PSEUDO_REGNO_MODE (ref.regno));
      if (!lane || lane_count (mode) > 1
          || (!SUBREG_P (*ref.place) && GET_MODE (*ref.place) != mode))
        return {};
      // What is written in part is also read.
      stand_in one = { { ref.regno, *lane, 1 }, ref.place, mode, false, true };
      result.stand_ins.push_back (one);
      one.is_def = ref.is_def;
      if (one.is_def)
        result.stand_ins.push_back (one);
    }
  if (!reserve_registers (insn, result))
    return {};
  return result;
}

rtx
same_part_of (rtx pseudo, rtx x)
{
  if (!SUBREG_P (x))
    return pseudo;
  return simplify_gen_subreg (GET_MODE (x), pseudo, GET_MODE (pseudo),
                              offset_in_lane (x, GET_MODE (pseudo)));
}

rtx
as_element_of (rtx hard_reg, rtx x)
{
  scalar_mode element;
  machine_mode vector;
  poly_uint64 count;
  uint64_t index;
  if (!SUBREG_P (x) || !is_a<scalar_mode> (GET_MODE (x), &element)
      || !GET_MODE_SIZE (GET_MODE (hard_reg)).is_constant ()
      || !multiple_p (GET_MODE_SIZE (GET_MODE (hard_reg)),
                      GET_MODE_SIZE (element), &count)
      || !mode_for_vector (element, count).exists (&vector)
      || !bank::holds (vector)
      || !rtl::can_change_mode (REGNO (hard_reg), GET_MODE (hard_reg), vector)
      || !offset_in_lane (x, GET_MODE (hard_reg)).is_constant (&index))
    return nullptr;
  rtx which = GEN_INT (index / GET_MODE_SIZE (element));
  return gen_rtx_VEC_SELECT (element, gen_rtx_REG (vector, REGNO (hard_reg)),
                             gen_rtx_PARALLEL (VOIDmode, gen_rtvec (1, which)));
}

} // namespace snug::lanes
