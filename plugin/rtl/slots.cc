#include "plugin/rtl/slots.h"

#include "plugin/rtl/function-state.h"

namespace snug::rtl
{
namespace
{

std::optional<int64_t>
offset_of (const_rtx x)
{
  HOST_WIDE_INT offset;
  if (!is_spill_slot (x) || !MEM_OFFSET_KNOWN_P (x)
      || !MEM_OFFSET (x).is_constant (&offset) || GET_MODE (x) == BLKmode
      || !poly_int64 (GET_MODE_SIZE (GET_MODE (x))).is_constant ()
      || MEM_VOLATILE_P (x) || side_effects_p (XEXP (x, 0)))
    return {};
  return offset;
}

int64_t
bytes_in (machine_mode mode)
{
  return poly_int64 (GET_MODE_SIZE (mode)).coeffs[0];
}

} // namespace

slot_table::slot_table ()
{
  auto add = [&] (const_rtx x)
    {
      if (std::optional<int64_t> offset = offset_of (x))
        m_indexes.emplace (std::pair (*offset, GET_MODE (x)), 0);
      else
        m_is_complete &= !is_spill_slot (x);
      return false;
    };
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn))
      {
        has_part (PATTERN (insn), add);
        if (CALL_P (insn) && CALL_INSN_FUNCTION_USAGE (insn))
          m_is_complete
              &= !has_part (CALL_INSN_FUNCTION_USAGE (insn), is_spill_slot);
      }
  for (auto &[key, index] : m_indexes)
    {
      index = m_modes.size ();
      m_modes.push_back (key.second);
    }
  m_overlaps.resize (m_modes.size ());
  auto end_of = [] (auto slot)
    { return slot->first.first + bytes_in (slot->first.second); };
  for (auto low = m_indexes.begin (); low != m_indexes.end (); ++low)
    for (auto high = std::next (low);
         high != m_indexes.end () && high->first.first < end_of (low); ++high)
      {
        m_overlaps[low->second].push_back (
            { high->second, end_of (high) <= end_of (low) });
        m_overlaps[high->second].push_back (
            { low->second, low->first.first == high->first.first
                               && end_of (low) <= end_of (high) });
      }
}

int
slot_table::index_of (const_rtx x) const
{
  std::optional<int64_t> offset = offset_of (x);
  auto found
      = offset ? m_indexes.find ({ *offset, GET_MODE (x) }) : m_indexes.end ();
  return found == m_indexes.end () ? -1 : found->second;
}

// A store to a part of a slot reads the rest.
std::vector<int>
slot_table::loads_of (const_rtx pattern) const
{
  std::vector<int> slots;
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (part, array, pattern, NONCONST)
    if (const_rtx x = *part;
        x && GET_CODE (x) == SET && index_of (SET_DEST (x)) >= 0)
      {
        std::vector<int> inputs = loads_of (SET_SRC (x));
        slots.insert (slots.end (), inputs.begin (), inputs.end ());
        part.skip_subrtxes ();
      }
    else if (x && index_of (x) >= 0)
      slots.push_back (index_of (x));
  return slots;
}

std::vector<int>
slot_table::stores_of (const_rtx pattern) const
{
  std::vector<int> slots;
  has_part (pattern,
            [&] (const_rtx x)
              {
                if (GET_CODE (x) != SET && GET_CODE (x) != CLOBBER)
                  return false;
                rtx target = XEXP (x, 0);
                while (SUBREG_P (target) || GET_CODE (target) == STRICT_LOW_PART
                       || GET_CODE (target) == ZERO_EXTRACT)
                  target = XEXP (target, 0);
                if (index_of (target) >= 0)
                  slots.push_back (index_of (target));
                return false;
              });
  return slots;
}

rtx
slot_table::register_for (int slot) const
{
  return gen_raw_REG (m_modes[slot], m_first_regno + slot);
}

rtx
slot_table::with_registers (const rtx_insn *insn, rtx pattern) const
{
  if (!returns_twice (insn) && !has_part (pattern, is_spill_slot))
    return pattern;
  rtx named = copy_rtx (pattern);
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (part, array, &named, NONCONST)
    if (**part && index_of (**part) >= 0)
      {
        **part = register_for (index_of (**part));
        part.skip_subrtxes ();
      }

  // The other slots get values that depend on what is stored, if that is plain.
  std::vector<rtx> effects = { named };
  auto spoil = [&] (int slot, bool is_covered)
    {
      rtx reg = register_for (slot);
      rtx stored = GET_CODE (named) == SET ? SET_SRC (named) : reg;
      rtvec inputs = gen_rtvec (2, stored, is_covered ? const0_rtx : reg);
      effects.push_back (gen_rtx_SET (
          reg, gen_rtx_UNSPEC (m_modes[slot], inputs, -1 - INSN_UID (insn))));
    };
  for (int stored : stores_of (pattern))
    for (auto [slot, is_covered] : m_overlaps[stored])
      spoil (slot, is_covered);
  // The results of a call are its own.
  for (int slot = 0; slot < size () && returns_twice (insn); slot++)
    effects.push_back (gen_rtx_SET (register_for (slot), const0_rtx));
  return gen_rtx_PARALLEL (VOIDmode,
                           gen_rtvec_v (effects.size (), effects.data ()));
}

rtx
with_slots_named (const rtx_insn *insn, rtx pattern)
{
  return held<slot_table> ? held<slot_table>->with_registers (insn, pattern)
                          : pattern;
}

bool
names_slot (unsigned int regno)
{
  return held<slot_table> && regno >= held<slot_table>->first_regno ();
}

bool
returns_twice (const rtx_insn *insn)
{
  return CALL_P (insn) && find_reg_note (insn, REG_SETJMP, nullptr);
}

} // namespace snug::rtl
