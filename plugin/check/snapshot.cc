#include "plugin/check/snapshot.h"

#include "plugin/rtl/function-state.h"
#include "plugin/rtl/slots.h"

namespace snug::rtl
{

saved_insn::saved_insn (rtx_insn *of, rtx copy)
    : seen_insn (of, copy), pattern (copy), kind (GET_CODE (of))
{
  if (!INSN_P (insn))
    return;
  code = INSN_CODE (insn);
  location = INSN_LOCATION (insn);
  notes = REG_NOTES (insn);
  for (rtx *note = &notes; *note; note = &XEXP (*note, 1))
    {
      *note = shallow_copy_rtx (*note);
      if (REG_NOTE_KIND (*note) == REG_EQUAL
          || REG_NOTE_KIND (*note) == REG_EQUIV)
        XEXP (*note, 0) = copy_rtx (XEXP (*note, 0));
    }
}

saved_block::saved_block (basic_block of) : bb (of)
{
  rtx_insn *insn;
  FOR_BB_INSNS (bb, insn)
    // Only the first keeps an asm whole, and only the second keeps a scratch
    // equal.
    insns.emplace_back (insn, !INSN_P (insn)  ? nullptr
                              : is_asm (insn) ? copy_insn (PATTERN (insn))
                                              : copy_rtx (PATTERN (insn)));
  bitmap_copy (live_out, DF_LR_OUT (bb));
  if (const slot_table *slots = held<slot_table>)
    bitmap_set_range (live_out, slots->first_regno (), slots->size ());
}

bool
saved_block::is_edited () const
{
  insn_list now = insns_of (bb);
  size_t count = 0;
  for (const saved_insn &old : insns)
    if (NONDEBUG_INSN_P (old.insn))
      {
        if (count == now.size () || now[count] != old.insn || old.is_edited ())
          return true;
        count++;
      }
  return count != now.size ();
}

void
restore (const std::deque<saved_block> &blocks)
{
  auto_bitmap saved;
  for (const saved_block &block : blocks)
    for (const saved_insn &old : block.insns)
      bitmap_set_bit (saved, INSN_UID (old.insn));
  for (const saved_block &block : blocks)
    {
      rtx_insn *insn;
      FOR_BB_INSNS (block.bb, insn)
        if (INSN_P (insn) && !bitmap_bit_p (saved, INSN_UID (insn)))
          df_insn_delete (insn);
    }
  for (const saved_block &block : blocks)
    {
      gcc_assert (BB_HEAD (block.bb) == block.insns[0].insn);
      rtx_insn *last = PREV_INSN (BB_HEAD (block.bb)),
               *after = NEXT_INSN (BB_END (block.bb));
      for (const saved_insn &old : block.insns)
        {
          SET_PREV_INSN (old.insn) = last;
          if (last)
            SET_NEXT_INSN (last) = old.insn;
          last = old.insn;
          last->set_undeleted ();
          set_block_for_insn (last, block.bb);
          if (!INSN_P (last))
            continue;
          if (old.is_edited ())
            PATTERN (last) = old.pattern;
          REG_NOTES (last) = old.notes;
          INSN_CODE (last) = old.code;
          df_insn_rescan (last);
        }
      BB_END (block.bb) = last;
      SET_NEXT_INSN (last) = after;
      if (after)
        SET_PREV_INSN (after) = last;
      else
        set_last_insn (last);
      df_set_bb_dirty (block.bb);
    }
  // The cache may point into a pattern that has gone.
  recog_data.insn = nullptr;
}

} // namespace snug::rtl
