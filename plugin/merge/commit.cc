// Carries out a plan on the RTL.

#include "plugin/merge/rtl-region.h"

#include "plugin/merge/checker.h"
#include "plugin/pass.h"

namespace snug::merge
{
namespace
{

rtx
shifted (rtx reg, int shift)
{
  rtx result = gen_raw_REG (GET_MODE (reg), REGNO (reg) + shift);
  if (!HARD_REGISTER_NUM_P (ORIGINAL_REGNO (reg)))
    ORIGINAL_REGNO (result) = ORIGINAL_REGNO (reg);
  REG_ATTRS (result) = REG_ATTRS (reg);
  REG_POINTER (result) = REG_POINTER (reg);
  return result;
}

// Keeps debug instructions in their order, each as early as the values that it
// names allow, and drops the locations that no longer hold.
class debug_mover
{
public:
  debug_mover (const rtl_region &where, const plan &change)
      : m_code (where.code), m_change (change),
        m_places (where.code.ops.size (), -1)
  {
    m_current.fill (-1);
    for (size_t place = 0; place < change.order.size (); place++)
      m_places[change.order[place]] = place;
  }

  // Call these two for all instructions, in their old order.
  void pass (int op)
  {
    for (int held : m_code.ops[op].writes)
      m_current[m_code.values[held].reg] = held;
    m_last_op = op;
  }
  // Returns how many operations are to come before INSN.
  int update (rtx_insn *insn);

private:
  bool holds (int regno, int held) const;
  bool rewrite (rtx *place) const;

  const region &m_code;
  const plan &m_change;
  std::vector<int> m_places;
  std::array<int, register_count> m_current;
  int m_last_op = -1, m_slot = 0;
};

// Is HELD, or the value on entry if that is -1, in REGNO at the current slot?
bool
debug_mover::holds (int regno, int held) const
{
  for (int place = m_slot - 1; place >= 0; place--)
    for (int written : m_code.ops[m_change.order[place]].writes)
      if (m_change.reg (m_code.values[written]) == regno)
        return written == held;
  return held < 0;
}

bool
debug_mover::rewrite (rtx *place) const
{
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (iter, array, place, NONCONST)
    {
      rtx x = **iter;
      if (MEM_P (x))
        return false;
      if (!REG_P (x))
        continue;
      if (!HARD_REGISTER_P (x))
        return false;
      int first = m_current[REGNO (x)];
      int shift = first < 0 ? 0 : m_change.shifts[m_code.values[first].web];
      for (unsigned int regno = REGNO (x); regno < END_REGNO (x); regno++)
        if (!holds (regno + shift, m_current[regno]))
          return false;
      if (shift != 0)
        **iter = shifted (x, shift);
    }
  return true;
}

int
debug_mover::update (rtx_insn *insn)
{
  if (m_last_op >= 0)
    m_slot = std::max (m_slot, m_places[m_last_op] + 1);
  if (DEBUG_BIND_INSN_P (insn))
    {
      if (!rewrite (&INSN_VAR_LOCATION_LOC (insn)))
        INSN_VAR_LOCATION_LOC (insn) = gen_rtx_UNKNOWN_VAR_LOC ();
      df_insn_rescan (insn);
    }
  return m_slot;
}

void
remove_register_notes (rtx_insn *insn)
{
  for (reg_note kind : { REG_DEAD, REG_UNUSED, REG_EQUAL, REG_EQUIV })
    while (rtx note = find_reg_note (insn, kind, NULL_RTX))
      remove_note (insn, note);
}

// Notes end up above all the instructions.
void
relink (const rtl_region &where, const plan &change)
{
  const std::vector<rtx_insn *> &insns = where.run.insns;
  std::vector<std::vector<rtx_insn *>> debug_before (change.order.size () + 1);
  debug_mover mover (where, change);
  size_t passed = 0;
  for (rtx_insn *insn = insns.front (); passed < insns.size ();
       insn = NEXT_INSN (insn))
    if (insn == insns[passed])
      mover.pass (passed++);
    else if (DEBUG_INSN_P (insn))
      debug_before[mover.update (insn)].push_back (insn);

  // A jump is last already, and stays the end of its block.
  rtx_insn *last = insns.back ();
  rtx_insn *anchor = JUMP_P (last) ? emit_note_before (NOTE_INSN_DELETED, last)
                                   : emit_note_after (NOTE_INSN_DELETED, last);
  auto append = [&] (rtx_insn *insn)
    {
      if (!JUMP_P (insn) && NEXT_INSN (insn) != anchor)
        reorder_insns (insn, insn, PREV_INSN (anchor));
    };
  op_set kept;
  for (size_t place = 0; place <= change.order.size (); place++)
    {
      for (rtx_insn *insn : debug_before[place])
        append (insn);
      if (place < change.order.size ())
        {
          append (insns[change.order[place]]);
          kept[change.order[place]] = true;
        }
    }
  remove_insn (anchor);
  for (size_t index = 0; index < insns.size (); index++)
    if (kept[index])
      remove_register_notes (insns[index]);
    else
      delete_insn (insns[index]);
}

} // namespace

bool
commit (const rtl_region &where, const plan &change)
{
  const insn_run &run = where.run;
  data_flow before (run.insns, run.live_out, run.on_entry);
  for (const reference &use : where.references)
    if (int shift = change.shifts[where.code.values[use.value].web])
      validate_change (run.insns[use.op], use.place,
                       shifted (*use.place, shift), true);
  std::vector<rtx_insn *> reordered;
  for (int index : change.order)
    reordered.push_back (run.insns[index]);

  const char *problem = "an instruction does not accept its new registers";
  if (verify_changes (0))
    problem = data_flow (reordered, run.live_out, run.on_entry)
                  .difference_from (before);
  if (problem || !may_commit ())
    {
      cancel_changes (0);
      if (problem)
        check_failed (problem);
      return false;
    }
  confirm_change_group ();
  for (const value &held : where.code.values)
    if (held.writer >= 0)
      df_set_regs_ever_live (change.reg (held), true);
  relink (where, change);
  return true;
}

} // namespace snug::merge
