// An instruction that stays must read the values that it read before, and then
// gives the results that it gave.  Copies only forward values, so they may come
// and go.  So may other instructions that do nothing but set registers.

#include "plugin/check/comparison.h"

#include "plugin/rtl/constraints.h"
#include "plugin/rtl/function-state.h"
#include "plugin/rtl/register-rules.h"
#include "plugin/rtl/slots.h"

namespace snug::rtl
{
namespace
{

// Terms that differ at all seldom agree further down than one pattern is deep.
constexpr int max_depth = 12;
// The stores that are searched for the value of a load.
constexpr int max_stores = 64;

std::string
name_of (const rtx_insn *insn)
{
  return "insn " + std::to_string (INSN_UID (insn));
}

// Names the operand of INSN that is or holds X.
std::string
operand_name (rtx_insn *insn, rtx x)
{
  std::string text = str_pattern_slim (x);
  if (!extract_operands (insn))
    return text;
  for (int i = 0; i < recog_data.n_operands; i++)
    if ((recog_data.operand_type[i] != OP_OUT || MEM_P (recog_data.operand[i]))
        && has_part (recog_data.operand[i],
                     [&] (const_rtx part) { return part == x; }))
      return "operand " + std::to_string (i) + " (" + text + ")";
  return text;
}

// Is the fixed register REGNO one of a kind that is otherwise allocated?  Only
// the user or the ABI can then have a use for it, which dataflow does not show.
bool
is_withheld (unsigned int regno)
{
  return !hard_reg_set_subset_p (reg_class_contents[REGNO_REG_CLASS (regno)],
                                 fixed_reg_set);
}

// Is X a hard register that cannot hold its mode, or does it write a withheld
// one, unlike the pattern OLD?  A fixed register may be read: the values show
// whether that is right.
bool
has_illegal_register (const_rtx x, const_rtx old)
{
  bool writes = GET_CODE (x) == SET || GET_CODE (x) == CLOBBER;
  const_rtx reg = writes ? strip_subreg (XEXP (x, 0)) : x;
  if (!REG_P (reg) || !HARD_REGISTER_P (reg)
      || can_hold (REGNO (reg), GET_MODE (reg)))
    return false;
  if (fixed_regs[REGNO (reg)])
    return writes && is_withheld (REGNO (reg)) && !(old && set_of (reg, old));
  return !old
         || !has_part (old, [&] (const_rtx part)
                         { return rtx_equal_p (reg, part); });
}

// Do two loads of the old code see the same memory?
bool
are_simultaneous (const timed_access &a, const timed_access &b)
{
  return a.time == b.time && !MEM_VOLATILE_P (a.mem) && !MEM_VOLATILE_P (b.mem)
         && !a.exceeds_mem && !b.exceeds_mem;
}

// Zero extensions of one value agree in the bytes that both have.
bool
modes_agree (const term &is, const term &was, value wanted)
{
  auto has_bytes = [&] (machine_mode mode)
    {
      return SCALAR_INT_MODE_P (mode)
             && wanted.offset + wanted.size <= size_in_bytes (mode);
    };
  return is.mode == was.mode
         || (is.code == ZERO_EXTEND && has_bytes (is.mode)
             && has_bytes (was.mode));
}

} // namespace

comparison::comparison (const saved_block &block, value_table &table,
                        alias_oracle &oracle, const_bitmap undefined)
    : old_code (table, accesses, false, undefined),
      new_code (table, accesses, true, undefined), m_block (block),
      m_table (table), m_oracle (oracle)
{
}

bool
comparison::fail (const rtx_insn *insn, const std::string &why)
{
  problem = name_of (insn) + ": " + why;
  return false;
}

void
comparison::run_old ()
{
  m_records.reserve (m_block.insns.size ());
  auto add_rows = [&] (const std::vector<step::operand> &operands)
    {
      for (const step::operand &next : operands)
        m_rows.push_back (next.values);
      int count = operands.size ();
      return row{ int (m_rows.size ()) - count, count };
    };
  for (const saved_insn &saved : m_block.insns)
    {
      if (!INSN_P (saved.insn))
        continue;
      m_record_of_uid.put (INSN_UID (saved.insn), m_records.size ());
      record &old = m_records.emplace_back (
          record{ &saved, old_code.time (), old_code.barriers_passed () });
      std::vector<step::operand> remarks;
      for (rtx *place : remarked_operands (saved.insn))
        remarks.push_back (
            { *place, MEM_P (*place) ? row () : old_code.read (*place) });
      old.remarks = add_rows (remarks);
      if (DEBUG_INSN_P (saved.insn))
        continue;
      const step &next = old_code.evaluate (saved);
      old.inputs = next.inputs;
      old.reads = add_rows (next.reads);
      old.writes = add_rows (next.writes);
      old.first_access = next.first_access;
      old.end_access = next.end_access;
      old.computes = next.computes;
      old.is_event = next.is_event;
      m_replaces_frame |= saved.hidden.replaces_frame;
      if (old.is_event)
        m_events.push_back (&old);
      old_code.apply ();
    }
}

// Finds the instructions that stay, and the new order of the events.
bool
comparison::match_events ()
{
  m_new_time.assign (m_events.size (), -1);
  m_disorder = { { 0, 0 } };
  const rtx_insn *last = nullptr;
  rtx_insn *insn;
  FOR_BB_INSNS (m_block.bb, insn)
    if (NONDEBUG_INSN_P (insn))
      {
        if (last && control_flow_insn_p (last))
          return fail (last, "it no longer ends its block");
        last = insn;
        int *index = m_record_of_uid.get (INSN_UID (insn));
        record *old = index ? &m_records[*index] : nullptr;
        if (old)
          old->is_kept = true;
        if (!old || !old->is_event)
          continue;
        m_new_time[old->time] = m_disorder.size () - 1;
        auto [first, end] = m_disorder.back ();
        while (first < int (m_events.size ()) && m_new_time[first] >= 0)
          first++;
        m_disorder.emplace_back (first, std::max (end, old->time + 1));
      }
  for (const record &old : m_records)
    if (const rtx_insn *gone = old.saved->insn;
        !old.is_kept && NONDEBUG_INSN_P (gone)
        && (old.is_event || JUMP_P (gone) || old.saved->hidden.replaces_frame
            || GET_CODE (old.saved->pattern) == USE))
      return fail (gone, "it has gone, but does more than set registers");
  return true;
}

bool
comparison::must_precede (const timed_access &moved, const record &event,
                          bool moved_is_earlier)
{
  if (event.saved->is_barrier
      || (event.saved->hidden.orders_memory && is_exposed (moved.mem)))
    return true;
  auto conflicts = [&] (const timed_access &other) -> bool
    {
      if (!moved.writes && !other.writes)
        return read_dependence (moved.mem, other.mem);
      if ((moved.exceeds_mem || other.exceeds_mem) && is_exposed (moved.mem)
          && is_exposed (other.mem))
        return true;
      return (other.writes || MEM_VOLATILE_P (other.mem))
             && (moved_is_earlier ? m_oracle.may_overlap (moved, other)
                                  : m_oracle.may_overlap (other, moved));
    };
  return std::any_of (accesses.begin () + event.first_access,
                      accesses.begin () + event.end_access, conflicts);
}

// An event that the access MOVED cannot pass on its way from OLD_TIME to
// NEW_TIME, or null.  Without MOVED, any event on the way.
const comparison::record *
comparison::obstacle (const timed_access *moved, int old_time, int new_time)
{
  auto [first, end] = m_disorder[new_time];
  for (int time = std::min (first, old_time); time < std::max (end, old_time);
       time++)
    if ((time < old_time) != (m_new_time[time] < new_time)
        && (!moved || must_precede (*moved, *m_events[time], old_time <= time)))
      return m_events[time];
  return nullptr;
}

// What the old code had stored in the bytes of the frame that it LOADED, if
// only plain stores to other parts of the frame came between.
value
comparison::stored_value (value loaded) const
{
  const timed_access &load = accesses[m_table[loaded].detail];
  std::optional<frame_bytes> all = bytes_in_frame (load.mem);
  if (BYTES_BIG_ENDIAN || !all || load.is_new || MEM_VOLATILE_P (load.mem)
      || loaded.offset + loaded.size > all->size || m_replaces_frame)
    return {};
  frame_bytes wanted = { all->start + loaded.offset, loaded.size };
  for (int time = load.time - 1; time >= std::max (load.time - max_stores, 0);
       time--)
    {
      const record &event = *m_events[time];
      rtx set = event.saved->meaning;
      std::optional<frame_bytes> stored;
      if (GET_CODE (set) == SET && !event.saved->is_barrier
          && !event.saved->hidden.exceeds_mem)
        stored = bytes_in_frame (SET_DEST (set));
      if (!stored || (stored->overlaps (wanted) && !stored->covers (wanted)))
        return {};
      if (!stored->overlaps (wanted))
        continue;
      int start = wanted.start - stored->start;
      int cell = cell_size (GET_MODE (SET_DEST (set)));
      value part = m_table.at (m_table[event.inputs].arguments, start / cell)
                       .slice (start % cell, loaded.size);
      return part.size == loaded.size ? part : value ();
    }
  return {};
}

bool
comparison::all_hold (row found, row wanted, int depth)
{
  if (found.count != wanted.count)
    return false;
  for (int i = 0; i < found.count; i++)
    if (!holds (m_table.at (found, i), m_table.at (wanted, i), depth))
      return false;
  return true;
}

bool
comparison::holds (value found, value wanted, int depth)
{
  if (!wanted.is_defined ())
    return true;
  if (found.size < wanted.size)
    return false;
  if (found.term == wanted.term && found.offset == wanted.offset)
    return true;
  const term is = m_table[found], was = m_table[wanted];
  if (is.code == EXPR_LIST)
    {
      for (int i = 0; i < is.arguments.count; i++)
        if (holds (
                m_table.at (is.arguments, i).slice (found.offset, found.size),
                wanted, depth))
          return true;
      return false;
    }
  if (was.code == MEM && depth < max_depth)
    if (value stored = stored_value (wanted);
        stored.is_defined () && holds (found, stored, depth + 1))
      return true;
  if (is.code != was.code || !modes_agree (is, was, wanted)
      || depth == max_depth || found.offset != wanted.offset)
    return false;
  if (is.code == CONST_INT)
    return wanted.offset == 0 && wanted.size < value::max_size
           && zext_hwi (is.detail ^ was.detail, wanted.size * BITS_PER_UNIT)
                  == 0;
  // Each cell of a vector would ask again, at each level of its pattern.
  if (m_equal_terms.count ({ found.term, wanted.term }))
    return true;
  // The new code has the value of an old load from an instruction that stays.
  bool is_old_load = is.code == MEM && !accesses[is.detail].is_new;
  if (is_old_load
          ? !are_simultaneous (accesses[is.detail], accesses[was.detail])
          : is.code != MEM && is.detail != was.detail)
    return false;
  if (!all_hold (is.arguments, was.arguments, depth + 1))
    return false;
  if (is.code == MEM && !is_old_load)
    {
      const timed_access &load = accesses[was.detail];
      m_passed = obstacle (&load, load.time, accesses[is.detail].time);
      if (m_passed)
        return false;
    }
  if (is.mode == was.mode)
    m_equal_terms.emplace (found.term, wanted.term);
  return true;
}

// Only the two operands that the pattern marks with "%" may change places.
bool
comparison::holds_if_swapped (rtx_insn *insn, const record &old)
{
  int first = extract_operands (insn) ? commutative_operand () : -1;
  if (first < 0)
    return false;
  std::deque<scoped_value<rtx>> swapped;
  for (int from : { first, first + 1 })
    for (rtx *place : places_of_operand (from))
      swapped.emplace_back (*place, recog_data.operand[2 * first + 1 - from]);
  seen_insn other (insn, PATTERN (insn));
  return holds (new_code.evaluate (other).inputs, old.inputs);
}

bool
comparison::explain (const seen_insn &now, const record &old)
{
  const std::vector<step::operand> &reads = new_code.evaluate (now).reads;
  // An operand that has become memory brings the registers of its address.
  int extra = int (reads.size ()) - old.reads.count;
  for (int i = 0, j = 0; i < int (reads.size ()) && j < old.reads.count; i++)
    {
      row found = reads[i].values, wanted = m_rows[old.reads.first + j];
      m_passed = nullptr;
      if (all_hold (found, wanted, 0))
        j++;
      else if (m_passed)
        return fail (now.insn, operand_name (now.insn, reads[i].x)
                                   + " is loaded on the wrong side of "
                                   + name_of (m_passed->saved->insn));
      else if (extra-- <= 0)
        {
          for (int k = 0; k < std::min (found.count, wanted.count); k++)
            if (value is = m_table.at (found, k), was = m_table.at (wanted, k);
                !holds (is, was))
              return fail (now.insn, operand_name (now.insn, reads[i].x)
                                         + " holds " + m_table.describe (is)
                                         + ", not " + m_table.describe (was));
          break;
        }
    }
  const auto &states = now.hidden.states;
  return fail (now.insn, !old.saved->is_edited ()
                                 && std::count (states.begin (), states.end (),
                                                contact::reads)
                             ? "the hidden state that it reads has changed"
                             : "its operation has changed");
}

// OLD is the pattern that INSN had, if any.  Stock GCC breaks some rules
// itself.
bool
comparison::has_legal_form (rtx_insn *insn, rtx old)
{
  if (!is_valid (insn))
    return fail (insn, "it matches no pattern");
  unsigned int broken = broken_rules (insn, PATTERN (insn));
  if (broken && old)
    broken &= ~broken_rules (insn, old);
  if (broken)
    return fail (insn, describe_rules (broken));
  return !has_part (PATTERN (insn),
                    [&] (const_rtx x) { return has_illegal_register (x, old); })
         || fail (
             insn,
             "it has a register that is reserved, or cannot hold its mode");
}

bool
comparison::run_kept (const seen_insn &now, const record &old)
{
  if (old.saved->is_edited () && !has_legal_form (now.insn, old.saved->pattern))
    return false;
  if (now.hidden.is_bytewise && !old.saved->hidden.is_bytewise)
    return fail (now.insn, "it now works on memory a byte at a time");
  step *next = &new_code.evaluate (now);
  if (next->problem)
    return fail (now.insn, next->problem);
  if (old.computes || next->computes)
    {
      if (!holds (next->inputs, old.inputs))
        {
          if (!holds_if_swapped (now.insn, old))
            return explain (now, old);
          next = &new_code.evaluate (now);
        }
      if (int (next->writes.size ()) != old.writes.count)
        return fail (now.insn, "its results have changed");
      for (int i = 0; i < old.writes.count; i++)
        next->writes[i].values = m_rows[old.writes.first + i];
    }

  if (next->is_sensitive && new_code.barriers_passed () != old.barriers)
    return fail (now.insn, "it has passed a call or a volatile instruction");
  next->is_event = old.is_event;
  const record *passed = nullptr;
  if (old.saved->is_barrier || old.saved->hidden.orders_memory)
    passed = obstacle (nullptr, old.time, new_code.time ());
  for (int i = old.first_access; !passed && i < old.end_access; i++)
    if (accesses[i].writes)
      passed = obstacle (&accesses[i], old.time, new_code.time ());
  if (passed)
    return fail (now.insn, "it has changed places with "
                               + name_of (passed->saved->insn)
                               + ", which may access the same memory");
  return true;
}

bool
comparison::run_added (const seen_insn &now)
{
  if (!has_legal_form (now.insn, nullptr))
    return false;
  const step &next = new_code.evaluate (now);
  if (next.problem)
    return fail (now.insn, next.problem);
  auto matters = [] (contact how)
    { return how == contact::reads || how == contact::writes; };
  if (next.is_event || JUMP_P (now.insn) || now.hidden.replaces_frame
      || std::any_of (now.hidden.states.begin (), now.hidden.states.end (),
                      matters))
    return fail (now.insn, "it is new, but does more than set registers");
  if (next.is_sensitive)
    return fail (now.insn, "it is new, and may trap");
  for (int i = next.first_access; i < next.end_access; i++)
    {
      if (m_loaded.empty ())
        for (const timed_access &load : accesses)
          if (!load.is_new)
            m_loaded.insert (load.address);
      if (may_trap_p (accesses[i].mem) && !m_loaded.count (accesses[i].address))
        return fail (now.insn, "it loads from a new address, and may trap");
    }
  return true;
}

bool
comparison::run ()
{
  run_old ();
  if (!match_events ())
    return false;
  note_entry ();
  rtx_insn *insn;
  FOR_BB_INSNS (m_block.bb, insn)
    if (INSN_P (insn))
      {
        int *index = m_record_of_uid.get (INSN_UID (insn));
        if (index)
          check_remarks (insn, m_records[*index]);
        else if (!remarked_operands (insn).empty ())
          repairs.push_back ({ insn, nullptr, nullptr });
        if (DEBUG_INSN_P (insn))
          continue;
        seen_insn now (insn, PATTERN (insn));
        if (!(index ? run_kept (now, m_records[*index]) : run_added (now)))
          return false;
        note_results (insn, new_code.apply ().writes);
      }
  find_origins ();
  return true;
}

value
comparison::wanted_at_end (unsigned int regno, int index)
{
  value wanted = old_code.cell (regno, index);
  // The caller gets only the bytes of the result's mode.
  if (rtx result = crtl->return_rtx;
      !reload_completed && result && REG_P (result) && REGNO (result) == regno
      && SCALAR_INT_MODE_P (GET_MODE (result))
      && size_in_bytes (GET_MODE (result)) < UNITS_PER_WORD
      && single_succ_p (m_block.bb)
      && single_succ (m_block.bb)->index == EXIT_BLOCK)
    return wanted.slice (0, size_in_bytes (GET_MODE (result)));
  if (HARD_REGISTER_NUM_P (regno) || names_slot (regno))
    return wanted;
  machine_mode mode = carried_mode (regno_reg_rtx[regno]);
  int left = size_in_bytes (mode) - index * cell_size (mode);
  return left > 0 ? wanted.slice (0, std::min (left, cell_size (mode)))
                  : value ();
}

bool
comparison::ends_alike (unsigned int regno)
{
  int last
      = std::max (old_code.cells_set_in (regno), new_code.cells_set_in (regno));
  for (int index = 0; index <= last; index++)
    if (value found = new_code.cell (regno, index);
        !holds (found, old_code.cell (regno, index))
        && !holds (found, wanted_at_end (regno, index)))
      {
        problem
            = "block " + std::to_string (m_block.bb->index) + " leaves "
              + m_table.describe (found) + " in "
              + (names_slot (regno) ? "a spill slot"
                                    : str_pattern_slim (regno_reg_rtx[regno]))
              + ", not " + m_table.describe (wanted_at_end (regno, index));
        return false;
      }
  return true;
}

} // namespace snug::rtl
