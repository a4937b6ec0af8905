#include "plugin/vector/lanes/references.h"

#include "plugin/rtl/effects.h"

namespace snug::lanes
{
namespace
{

// Adds the REG or SUBREG at PLACE to FOUND, if it is of the bank.
void
add_register (rtx *place, bool is_def, bool is_simple,
              std::vector<reference> &found)
{
  rtx x = *place;
  rtx reg = rtl::strip_subreg (x);
  reference result;
  result.place = place;
  result.is_def = is_def;
  result.is_simple = is_simple;
  if (HARD_REGISTER_P (reg))
    {
      if (REGNO (reg) - bank::first_regno () >= bank_size)
        return;
      result.first = REGNO (reg) - bank::first_regno ();
      result.count = REG_NREGS (reg);
      result.is_simple &= x == reg;
    }
  else if (bank::holds (GET_MODE (reg)))
    {
      result.regno = REGNO (reg);
      result.count = lane_count (GET_MODE (reg));
    }
  else
    return;

  if (x != reg && !result.is_hard ())
    {
      unsigned int start = bank::first_regno ();
      int regno = simplify_subreg_regno (start, GET_MODE (reg), SUBREG_BYTE (x),
                                         GET_MODE (x));
      int first = regno - static_cast<int> (start);
      int count = lane_count (GET_MODE (x));
      // A write to part of a lane keeps the rest, and a hard register does not.
      bool keeps_part
          = is_def && read_modify_subreg_p (x)
            && lane_bytes (GET_MODE (x)) < lane_bytes (GET_MODE (reg));
      bool is_vague
          = count < result.count && !bank::has_known_lanes (GET_MODE (reg));
      if (regno < 0 || first < 0 || first + count > result.count || keeps_part
          || is_vague)
        result.is_simple = false;
      else
        {
          result.first = first;
          result.count = count;
        }
    }
  found.push_back (result);
}

// Adds the references under PLACE to FOUND.
void
walk (rtx *place, bool is_def, bool is_simple, std::vector<reference> &found)
{
  rtx x = *place;
  if (!x || CONSTANT_P (x))
    return;
  rtx_code code = GET_CODE (x);
  if (code == REG || (code == SUBREG && REG_P (SUBREG_REG (x))))
    return add_register (place, is_def, is_simple, found);
  if (code == SET || code == CLOBBER)
    {
      walk (&XEXP (x, 0), true, true, found);
      if (code == SET)
        walk (&SET_SRC (x), false, true, found);
      return;
    }
  // Anything else that is written, other than memory, is written in part.
  bool partial = is_def && code != MEM;
  const char *format = GET_RTX_FORMAT (code);
  for (int i = 0; format[i]; i++)
    if (format[i] == 'e')
      walk (&XEXP (x, i), partial, !partial, found);
    else if (format[i] == 'E')
      for (int j = 0; j < XVECLEN (x, i); j++)
        walk (&XVECEXP (x, i, j), partial, !partial, found);
}

} // namespace

int
lane_count (machine_mode mode)
{
  return std::max<int> (1, hard_regno_nregs (bank::first_regno (), mode));
}

int
lane_bytes (machine_mode mode)
{
  // Any length that can vary counts as more than the fixed ones.
  poly_int64 size = GET_MODE_SIZE (mode);
  int scale = size.is_constant () ? 1 : 256;
  return constant_lower_bound (size) * scale / lane_count (mode);
}

bool
is_tuple_mode (machine_mode mode)
{
  return bank::holds (mode) && bank::member_mode (mode) != mode;
}

int
member_count (machine_mode mode)
{
  return lane_count (mode) / lane_count (bank::member_mode (mode));
}

bool
is_part_of_group (const reference &ref)
{
  if (ref.is_hard () || !ref.is_simple)
    return false;
  machine_mode group = PSEUDO_REGNO_MODE (ref.regno);
  machine_mode part = GET_MODE (*ref.place);
  return ref.count < lane_count (group) && !is_tuple_mode (group)
         && bank::holds (part) && !is_tuple_mode (part)
         && lane_bytes (part) == lane_bytes (group);
}

register_set
callee_saved ()
{
  register_set result = 0;
  for (int reg = 0; reg < bank_size; reg++)
    if (!crtl->abi->clobbers_full_reg_p (bank::first_regno () + reg))
      result |= 1U << reg;
  return result;
}

register_set
preserved_by (const rtx_insn *call, machine_mode mode)
{
  HARD_REG_SET clobbered = insn_callee_abi (call).mode_clobbers (mode);
  register_set preserved = 0;
  for (int reg = 0; reg < bank_size; reg++)
    if (!TEST_HARD_REG_BIT (clobbered, bank::first_regno () + reg))
      preserved |= 1U << reg;
  return preserved;
}

bool
has_tuple_pseudos ()
{
  for (int regno = LAST_VIRTUAL_REGISTER + 1, end = max_reg_num (); regno < end;
       regno++)
    if (rtx reg = regno_reg_rtx[regno])
      if (hard_regno_nregs (bank::first_regno (), GET_MODE (reg)) > 1
          && is_tuple_mode (GET_MODE (reg)))
        return true;
  return false;
}

std::vector<reference>
find_references (rtx *place)
{
  std::vector<reference> found;
  walk (place, false, true, found);
  return found;
}

std::vector<reference>
find_references (rtx_insn *insn)
{
  std::vector<reference> found = find_references (&PATTERN (insn));
  if (CALL_P (insn))
    walk (&CALL_INSN_FUNCTION_USAGE (insn), false, true, found);
  return found;
}

bool
sets_vector_pseudo (rtx_insn *insn)
{
  for (const reference &ref : find_references (insn))
    if (ref.is_def && !ref.is_hard () && VECTOR_MODE_P (GET_MODE (*ref.place)))
      return true;
  return false;
}

rtx
copy_set (rtx_insn *insn, const std::vector<reference> &references)
{
  if (references.size () != 2 || !NONJUMP_INSN_P (insn))
    return nullptr;
  rtx set = PATTERN (insn);
  if (GET_CODE (set) == PARALLEL)
    {
      for (int i = 1; i < XVECLEN (set, 0); i++)
        if (rtx_code code = GET_CODE (XVECEXP (set, 0, i));
            code != USE && code != CLOBBER)
          return nullptr;
      set = XVECEXP (set, 0, 0);
    }
  const reference &to = references[0], &from = references[1];
  bool is_copy = GET_CODE (set) == SET && to.place == &SET_DEST (set)
                 && from.place == &SET_SRC (set) && to.is_simple
                 && from.is_simple && to.count == from.count;
  return is_copy ? set : nullptr;
}

bool
is_movable_set (rtx_insn *insn)
{
  if (!NONJUMP_INSN_P (insn) || GET_CODE (PATTERN (insn)) != SET)
    return false;
  rtx target = SET_DEST (PATTERN (insn));
  return REG_P (target) && !HARD_REGISTER_P (target)
         && bank::holds (GET_MODE (target)) && !side_effects_p (PATTERN (insn))
         && !insn_could_throw_p (insn);
}

bool
can_move_past (rtx_insn *mover, rtx_insn *insn)
{
  rtx set = PATTERN (mover);
  return NONJUMP_INSN_P (insn) && !control_flow_insn_p (insn)
         && !volatile_refs_p (PATTERN (insn))
         && !reg_mentioned_p (SET_DEST (set), PATTERN (insn))
         && !modified_in_p (SET_SRC (set), insn)
         && !rtl::hidden_conflict (mover, insn);
}

int
lane_numbers::operator() (const span &where)
{
  if (where.is_hard ())
    return where.first;
  if (where.regno >= m_first.size ())
    m_first.resize (where.regno + 1, -1);
  int &first = m_first[where.regno];
  if (first < 0)
    {
      machine_mode mode = PSEUDO_REGNO_MODE (where.regno);
      first = add (lane_count (mode));
      std::fill (m_mode.begin () + first, m_mode.end (), mode);
    }
  return first + where.first;
}

int
lane_numbers::add (int count)
{
  for (int i = 0; i < count; i++)
    m_index.push_back (i);
  m_mode.resize (m_index.size (), VOIDmode);
  return size () - count;
}

} // namespace snug::lanes
