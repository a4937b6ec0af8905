#include "plugin/lanes/snapshot.h"

namespace snug::lanes
{

snapshot::snapshot () : m_first_new_uid (get_max_uid ())
{
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    {
      m_insns.emplace_back (insn, shallow_copy_rtx (insn));
      if (!INSN_P (insn))
        continue;
      PATTERN (insn) = copy_insn (PATTERN (insn));
      for (rtx *note = &REG_NOTES (insn); *note; note = &XEXP (*note, 1))
        {
          *note = shallow_copy_rtx (*note);
          if (REG_NOTE_KIND (*note) == REG_EQUAL
              || REG_NOTE_KIND (*note) == REG_EQUIV)
            XEXP (*note, 0) = copy_rtx (XEXP (*note, 0));
        }
      df_insn_rescan (insn);
    }
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    m_block_ends.emplace_back (BB_HEAD (bb), BB_END (bb));
  for (unsigned int regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    m_ever_live[regno] = df_regs_ever_live_p (regno);
  // The cache points into the old patterns.
  recog_data.insn = nullptr;
}

snapshot::~snapshot ()
{
  if (m_keep)
    return;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (INSN_P (insn) && INSN_UID (insn) >= m_first_new_uid)
      df_insn_delete (insn);
  for (auto [insn, saved] : m_insns)
    memcpy (static_cast<void *> (insn), saved, rtx_size (saved));
  set_first_insn (m_insns.front ().first);
  set_last_insn (m_insns.back ().first);

  auto ends = m_block_ends.begin ();
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    {
      std::tie (BB_HEAD (bb), BB_END (bb)) = *ends++;
      df_set_bb_dirty (bb);
    }
  for (auto [insn, saved] : m_insns)
    if (INSN_P (insn))
      df_insn_rescan (insn);
  for (unsigned int regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    df_set_regs_ever_live (regno, m_ever_live[regno]);
  recog_data.insn = nullptr;
}

} // namespace snug::lanes
