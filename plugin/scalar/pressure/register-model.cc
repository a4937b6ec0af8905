#include "plugin/scalar/pressure/register-model.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/effects.h"

#include "reload.h"

namespace snug
{

register_model::register_model (const std::vector<target::register_bank> &banks)
{
  HARD_REG_SET taken = fixed_reg_set;
  // Like IRA, expect the frame pointer to be free unless it is clearly needed.
  if (!flag_omit_frame_pointer || cfun->calls_alloca)
    SET_HARD_REG_BIT (taken, HARD_FRAME_POINTER_REGNUM);
  for (const target::register_bank &source : banks)
    {
      HARD_REG_SET members = reg_class_contents[source.members] & ~taken;
      sched::bank bank = { source.name, 0, 0, source.floating };
      for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
        if (TEST_HARD_REG_BIT (members, regno))
          {
            bank.registers++;
            bank.preserved += !default_function_abi.clobbers_full_reg_p (regno);
          }
      if (bank.registers == 0)
        continue;
      bank.reserved = std::min (source.reserved, bank.registers / 2);
      m_banks.push_back (bank);
      m_members.push_back (members);
    }
}

// The first bank is for integers.  Other modes go to the first of the others
// that can hold them.
register_model::footprint
register_model::footprint_of_mode (machine_mode mode) const
{
  if (GET_MODE_CLASS (mode) == MODE_CC)
    return {};
  int count = m_banks.size ();
  bool integer = SCALAR_INT_MODE_P (mode)
                 && known_le (GET_MODE_SIZE (mode), 2 * UNITS_PER_WORD);
  for (int i = 0; i < count; i++)
    {
      int bank = integer ? i : (i + 1) % count;
      for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
        if (TEST_HARD_REG_BIT (m_members[bank], regno)
            && targetm.hard_regno_mode_ok (regno, mode))
          return { bank, hard_regno_nregs (regno, mode) };
    }
  return {};
}

register_model::footprint
register_model::footprint_of (unsigned regno)
{
  if (HARD_REGISTER_NUM_P (regno))
    {
      // Dataflow calls the frame and PIC registers live everywhere, just in
      // case.
      if (bitmap_bit_p (&df->regular_block_artificial_uses, regno))
        return {};
      for (int bank = 0; bank < static_cast<int> (m_members.size ()); bank++)
        if (TEST_HARD_REG_BIT (m_members[bank], regno))
          return { bank, 1 };
      return {};
    }
  machine_mode mode = PSEUDO_REGNO_MODE (regno);
  if (!m_by_mode[mode])
    m_by_mode[mode] = footprint_of_mode (mode);
  return *m_by_mode[mode];
}

block_summary
register_model::summarize (basic_block bb)
{
  // Following so many values through each of many blocks would be quadratic,
  // and no order could save them from being spilled.
  constexpr unsigned long max_live = 256, max_live_for_each_insn = 4;
  block_summary result;
  result.insns = insns_of (bb).size ();
  if (bitmap_count_bits (df_get_live_out (bb))
      > max_live + max_live_for_each_insn * result.insns)
    {
      result.is_over_size_limit = result.exceeds_registers
          = result.has_high_pressure = true;
      return result;
    }
  auto_bitmap live;
  bitmap_copy (live, df_get_live_out (bb));
  sched::pressure level{}, peak{};
  auto count = [&] (unsigned regno, int sign)
    {
      footprint taken = footprint_of (regno);
      level[taken.bank] += sign * taken.width;
      result.has_tuples |= taken.width > 1 && m_banks[taken.bank].floating;
    };
  auto measure = [&] (bool at_call)
    {
      for (size_t b = 0; b < m_banks.size (); b++)
        {
          const sched::bank &bank = m_banks[b];
          result.exceeds_registers |= level[b] > bank.registers;
          result.saves_around_calls |= at_call && level[b] > bank.preserved;
          result.has_high_pressure |= level[b] > bank.usable ();
          result.shortage = std::max (
              result.shortage,
              level[b] - (at_call ? bank.preserved : bank.usable ()));
          result.most[b] = std::max (result.most[b], level[b]);
          int clobbered = at_call ? bank.registers - bank.preserved : 0;
          peak[b] = std::max (peak[b], level[b] + clobbered);
        }
    };

  unsigned regno;
  bitmap_iterator iterator;
  EXECUTE_IF_SET_IN_BITMAP (live, 0, regno, iterator)
    count (regno, 1);
  rtx_insn *insn;
  FOR_BB_INSNS_REVERSE (bb, insn)
    {
      if (!NONDEBUG_INSN_P (insn))
        continue;
      result.barriers += rtl::is_barrier (insn);
      measure (false);
      df_ref ref;
      FOR_EACH_INSN_DEF (ref, insn)
        if (!is_partial_def (ref)
            && bitmap_clear_bit (live, DF_REF_REGNO (ref)))
          count (DF_REF_REGNO (ref), -1);
      if (CALL_P (insn))
        measure (true);
      FOR_EACH_INSN_USE (ref, insn)
        if (bitmap_set_bit (live, DF_REF_REGNO (ref)))
          count (DF_REF_REGNO (ref), 1);
    }
  for (size_t b = 0; b < m_banks.size (); b++)
    if (demand &known = m_demands[b]; peak[b] > known.first)
      known = { bb, peak[b], known.first };
    else
      known.second = std::max (known.second, peak[b]);
  return result;
}

std::vector<sched::bank>
register_model::banks_for (basic_block bb) const
{
  // A store and a load, each time that the function is called.
  int calls = frequency_of (ENTRY_BLOCK_PTR_FOR_FN (cfun));
  int cost = 2 * sched::cost_unit * calls / std::max (frequency_of (bb), calls);
  std::vector<sched::bank> result = m_banks;
  for (size_t b = 0; b < result.size (); b++)
    if (const demand &known = m_demands[b]; known.greatest == bb)
      {
        sched::bank &bank = result[b];
        bank.paid_for = std::clamp (
            known.second, bank.registers - bank.preserved, bank.registers);
        bank.save_cost = cost;
      }
  return result;
}

bool
register_model::is_constant (unsigned regno)
{
  if (DF_REG_DEF_COUNT (regno) != 1
      || DF_REF_IS_ARTIFICIAL (DF_REG_DEF_CHAIN (regno)))
    return false;
  rtx_insn *insn = DF_REF_INSN (DF_REG_DEF_CHAIN (regno));
  rtx set = single_set (insn);
  if (!set || !REG_P (SET_DEST (set)))
    return false;
  rtx note = find_reg_equal_equiv_note (insn);
  return function_invariant_p (SET_SRC (set))
         || (note
             && (REG_NOTE_KIND (note) == REG_EQUIV
                 || function_invariant_p (XEXP (note, 0))));
}

long
register_model::reference_weight (unsigned regno)
{
  m_weights.resize (max_reg_num (), -1);
  long &weight = m_weights[regno];
  if (weight < 0)
    {
      weight = 0;
      for (df_ref chain :
           { DF_REG_DEF_CHAIN (regno), DF_REG_USE_CHAIN (regno) })
        for (df_ref ref = chain; ref; ref = DF_REF_NEXT_REG (ref))
          if (!DF_REF_IS_ARTIFICIAL (ref)
              && NONDEBUG_INSN_P (DF_REF_INSN (ref)))
            weight += frequency_of (DF_REF_BB (ref));
    }
  return weight;
}

bool
has_high_pressure (std::string_view pass)
{
  if (stressing () || is_asked_for (pass))
    return true;
  df_analyze ();
  register_model registers (target::describe ().banks);
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    if (registers.summarize (bb).shortage > 0)
      return true;
  trace ("declined: registers suffice");
  return false;
}

} // namespace snug
