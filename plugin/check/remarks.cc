// The part of a comparison that finds the debug instructions and notes which
// are no longer true, and where else the values that they name are to be had.

#include "plugin/check/comparison.h"

#include "plugin/rtl/slots.h"

namespace snug::rtl
{

// What is remembered lets a comparison go deeper, so it must not depend on -g.
class comparison::own_cache
{
public:
  explicit own_cache (comparison &both) : m_both (both) { exchange (); }
  ~own_cache () { exchange (); }
  own_cache (const own_cache &) = delete;
  own_cache &operator= (const own_cache &) = delete;

private:
  void exchange () { m_both.m_equal_terms.swap (m_both.m_equal_in_remarks); }

  comparison &m_both;
};

std::vector<rtx *>
remarked_operands (rtx_insn *insn)
{
  rtx *remark = nullptr;
  if (DEBUG_BIND_INSN_P (insn))
    remark = &INSN_VAR_LOCATION_LOC (insn);
  else if (rtx note = find_reg_equal_equiv_note (insn))
    remark = &XEXP (note, 0);
  std::vector<rtx *> result;
  if (!remark)
    return result;
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (part, array, remark, NONCONST)
    if (rtx x = **part; x && REG_P (strip_subreg (x)))
      {
        result.push_back (*part);
        part.skip_subrtxes ();
      }
    else if (x
             && (DEBUG_INSN_P (insn)
                     ? MEM_P (x)
                     : is_exposed (x)
                           && !find_reg_note (insn, REG_EQUIV, nullptr)))
      result.push_back (*part);
  return result;
}

// Does MEM hold now what it held at OLD_TIME?
bool
comparison::is_intact (rtx mem, int old_time)
{
  int new_time = new_code.time ();
  if (is_exposed (mem))
    return !obstacle (nullptr, old_time, new_time);
  auto overwrites = [&] (const timed_access &other)
    {
      return other.writes && !is_exposed (other.mem)
             && !nonoverlapping_memrefs_p (mem, other.mem, false);
    };
  auto [first, end] = m_disorder[new_time];
  for (int time = std::min (first, old_time); time < std::max (end, old_time);
       time++)
    if ((time < old_time) != (m_new_time[time] < new_time)
        && std::any_of (accesses.begin () + m_events[time]->first_access,
                        accesses.begin () + m_events[time]->end_access,
                        overwrites))
      return false;
  return true;
}

void
comparison::check_remarks (rtx_insn *insn, const record &old)
{
  own_cache guard (*this);
  int index = old.remarks.first;
  for (rtx *place : remarked_operands (insn))
    {
      row wanted = m_rows[index++];
      auto has_it = [&] (rtx x)
        {
          return m_table.at (wanted, 0).is_defined ()
                 && all_hold (new_code.read (x), wanted, 0);
        };
      if (MEM_P (*place) ? is_intact (*place, old.time) : has_it (*place))
        continue;
      repair &mended = repairs.emplace_back (repair{ insn, place, nullptr });
      machine_mode mode = GET_MODE (*place);
      const term first = m_table[m_table.at (wanted, 0)];
      for (unsigned int regno = 0;
           DEBUG_INSN_P (insn) && !MEM_P (*place) && !mended.replacement
           && regno < FIRST_PSEUDO_REGISTER;
           regno++)
        if ((new_code.cells_set_in (regno) > 0
             || (first.code == REG && first.detail == regno))
            && targetm.hard_regno_mode_ok (regno, mode))
          if (rtx reg = gen_raw_REG (mode, regno); has_it (reg))
            mended.replacement = reg;
      if (DEBUG_INSN_P (insn) && !MEM_P (*place) && !mended.replacement
          && m_table.at (wanted, 0).is_defined ())
        m_lost.push_back (
            { repairs.size () - 1, wanted, int (m_origins.size ()) });
    }
}

// A load that runs again has a term of its own, but the same address.
int
comparison::origin_key (row values) const
{
  value first = m_table.at (values, 0);
  return m_table[first].code == MEM ? -accesses[m_table[first].detail].address
                                    : first.term;
}

void
comparison::note_origin (rtx reg, rtx_insn *source)
{
  row values = new_code.read (reg);
  m_origins.emplace (origin_key (values),
                     origin{ reg, source, values, int (m_origins.size ()) });
}

void
comparison::note_entry ()
{
  std::set<std::pair<unsigned int, machine_mode>> seen;
  for (const record &old : m_records)
    if (DEBUG_BIND_INSN_P (old.saved->insn))
      for (rtx *place : remarked_operands (old.saved->insn))
        if (rtx reg = strip_subreg (*place);
            REG_P (reg) && seen.emplace (REGNO (reg), GET_MODE (reg)).second)
          note_origin (reg, bb_note (m_block.bb));
}

void
comparison::note_results (rtx_insn *insn,
                          const std::vector<step::operand> &writes)
{
  if (!MAY_HAVE_DEBUG_BIND_INSNS || control_flow_insn_p (insn))
    return;
  for (const step::operand &result : writes)
    if (rtx reg = strip_subreg (result.x);
        REG_P (reg) && !names_slot (REGNO (reg)))
      note_origin (reg, insn);
}

// Takes the last origin before the debug instruction, or else the first after.
void
comparison::find_origins ()
{
  own_cache guard (*this);
  for (const lost_value &lost : m_lost)
    {
      repair &mended = repairs[lost.repair];
      machine_mode mode = GET_MODE (*mended.place);
      for (auto [next, end] = m_origins.equal_range (origin_key (lost.values));
           next != end
           && (!mended.source || next->second.number < lost.origins);
           ++next)
        if (const origin &from = next->second;
            from.values.count >= lost.values.count
            && all_hold ({ from.values.first, lost.values.count }, lost.values,
                         0))
          if (rtx part = lowpart_subreg (mode, from.reg, GET_MODE (from.reg)))
            {
              mended.replacement = part;
              mended.source = from.source;
            }
    }
}

} // namespace snug::rtl
