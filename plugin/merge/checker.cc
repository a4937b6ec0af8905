#include "plugin/merge/checker.h"

#include "plugin/merge/alias.h"
#include "plugin/merge/insn-model.h"

namespace snug::merge
{
namespace
{

// These encode their element width, so only SEW / LMUL matters to them.
bool
same_access (rtx_insn *insn, const vtype &a, const vtype &b)
{
  attr_type type = get_attr_type (insn);
  if (!a.exact || !b.exact || a.ratio () != b.ratio ())
    return false;
  return type == TYPE_VSTE || type == TYPE_VSTS
         || ((type == TYPE_VLDE || type == TYPE_VLDS)
             && a.tail_undisturbed == b.tail_undisturbed
             && a.mask_undisturbed == b.mask_undisturbed);
}

bool
is_state (unsigned int regno)
{
  return regno == VL_REGNUM || regno == VTYPE_REGNUM;
}

} // namespace

data_flow::data_flow (const std::vector<rtx_insn *> &insns,
                      const HARD_REG_SET &live_out, const vtype &on_entry)
{
  std::array<origin, FIRST_PSEUDO_REGISTER> contents;
  for (int regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    contents[regno] = { 0, regno };
  std::map<origin, length> lengths;
  effect now = { nullptr, 0, {}, { { 0, VL_REGNUM }, 0 }, on_entry };
  for (rtx_insn *insn : insns)
    {
      now.insn = insn;
      now.place++;
      now.inputs.clear ();
      std::vector<int> written;
      bool sets_vl = false;
      subrtx_iterator::array_type array;
      std::function<void (const_rtx)> visit = [&] (const_rtx x)
        {
          if (GET_CODE (x) == PARALLEL)
            for (int i = 0; i < XVECLEN (x, 0); i++)
              visit (XVECEXP (x, 0, i));
          else if ((GET_CODE (x) == SET || GET_CODE (x) == CLOBBER)
                   && REG_P (XEXP (x, 0)))
            {
              const_rtx reg = XEXP (x, 0);
              sets_vl |= REGNO (reg) == VL_REGNUM;
              for (unsigned int i = REGNO (reg); i < END_REGNO (reg); i++)
                if (!is_state (i))
                  written.push_back (i);
              if (GET_CODE (x) == SET)
                visit (SET_SRC (x));
            }
          else
            FOR_EACH_SUBRTX (iter, array, x, NONCONST)
              if (REG_P (*iter) && !is_state (REGNO (*iter)))
                for (unsigned int i = REGNO (*iter); i < END_REGNO (*iter); i++)
                  now.inputs.push_back (contents[i]);
        };
      visit (PATTERN (insn));

      now.type.step (insn);
      if (sets_vl)
        {
          const_rtx set = set_of (gen_rtx_REG (SImode, VL_REGNUM), insn);
          rtx avl = XVECEXP (SET_SRC (set), 0, 0);
          origin source
              = REG_P (avl) ? contents[REGNO (avl)] : origin (-1, INTVAL (avl));
          auto known = lengths.find (source);
          now.vl = { source, now.type.ratio () };
          if (known != lengths.end () && known->second.second == now.vl.second)
            now.vl = known->second;
          lengths[{ INSN_UID (insn), 0 }] = now.vl;
        }
      m_effects[INSN_UID (insn)] = now;
      // A copy makes no new value, so its loss shows in what others read.
      for (size_t i = 0; i < written.size (); i++)
        contents[written[i]] = is_group_copy (insn)
                                   ? now.inputs[i]
                                   : origin (INSN_UID (insn), i);
    }
  m_exit = now;
  m_exit.inputs.clear ();
  for (int regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    if (TEST_HARD_REG_BIT (live_out, regno))
      m_exit.inputs.push_back (contents[regno]);
}

const char *
data_flow::difference_from (const data_flow &original) const
{
  if (m_exit.inputs != original.m_exit.inputs)
    return "a live register ends with another value";
  if (m_exit.vl != original.m_exit.vl || !(m_exit.type == original.m_exit.type))
    return "vl or vtype ends with another value";
  struct moved_access
  {
    access what;
    int old_place, new_place;
  };
  std::vector<moved_access> accesses;
  for (const auto &[uid, before] : original.m_effects)
    {
      auto found = m_effects.find (uid);
      if (found == m_effects.end ())
        {
          if (get_attr_type (before.insn) != TYPE_VSETVL
              && !is_group_copy (before.insn))
            return "an instruction is lost";
          continue;
        }
      const effect &after = found->second;
      if (after.inputs != before.inputs)
        return "an instruction reads another value";
      if (JUMP_P (after.insn) && after.insn != m_exit.insn)
        return "a jump is not last";
      if (refers_to_regno_p (VTYPE_REGNUM, PATTERN (after.insn))
          && get_attr_type (after.insn) != TYPE_VSETVL
          && (after.vl != before.vl
              || !(after.type == before.type
                   || same_access (after.insn, after.type, before.type))))
        return "an instruction runs under another vl or vtype";
      if (access what (after.insn); what.exists ())
        accesses.push_back ({ what, before.place, after.place });
    }
  for (const moved_access &a : accesses)
    for (const moved_access &b : accesses)
      if (a.old_place < b.old_place && a.new_place > b.new_place
          && a.what.conflicts_with (b.what))
        return "accesses that may overlap change places";
  return nullptr;
}

} // namespace snug::merge
