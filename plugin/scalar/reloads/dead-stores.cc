#include "plugin/scalar/reloads/dead-stores.h"

namespace snug::reloads
{
namespace
{

class slot_liveness
{
public:
  explicit slot_liveness (const rtl::slot_table &slots);

  // Sets LIVE to the slots that are live at the end of BB.
  void start (basic_block bb, bitmap live) const;
  void pass (const rtx_insn *insn, bitmap live) const;

private:
  const rtl::slot_table &m_slots;
  // A longjmp can come at any time, and lead to any read.
  mutable auto_bitmap m_always;
  mutable std::deque<auto_bitmap> m_on_entry;
};

slot_liveness::slot_liveness (const rtl::slot_table &slots)
    : m_slots (slots), m_on_entry (last_basic_block_for_fn (cfun))
{
  for (rtx_insn *insn = get_insns (); insn && cfun->calls_setjmp;
       insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn))
      for (int slot : slots.loads_of (PATTERN (insn)))
        bitmap_set_bit (m_always, slot);
  auto_bitmap live;
  for (rtl::block_worklist work (DF_BACKWARD); basic_block bb = work.next ();)
    {
      start (bb, live);
      rtx_insn *insn;
      FOR_BB_INSNS_REVERSE (bb, insn)
        if (NONDEBUG_INSN_P (insn))
          pass (insn, live);
      if (bitmap_ior_into (m_on_entry[bb->index], live))
        for (edge e : bb->preds)
          work.add (e->src);
    }
}

void
slot_liveness::start (basic_block bb, bitmap live) const
{
  bitmap_copy (live, m_always);
  for (edge e : bb->succs)
    bitmap_ior_into (live, m_on_entry[e->dest->index]);
}

void
slot_liveness::pass (const rtx_insn *insn, bitmap live) const
{
  rtx pattern = PATTERN (insn);
  if (!rtl::has_part (pattern, rtl::is_spill_slot))
    return;
  for (int slot : m_slots.stores_of (pattern))
    {
      bitmap_clear_bit (live, slot);
      for (auto [other, is_covered] : m_slots.overlaps (slot))
        is_covered &&GET_CODE (pattern) == SET &&MEM_P (SET_DEST (pattern))
            ? bitmap_clear_bit (live, other)
            : bitmap_set_bit (live, other);
    }
  for (int slot : m_slots.loads_of (pattern))
    bitmap_set_bit (live, slot);
  bitmap_ior_into (live, m_always);
}

bool
touches (int slot, const_bitmap set, const rtl::slot_table &slots)
{
  const auto &others = slots.overlaps (slot);
  return bitmap_bit_p (set, slot)
         || std::any_of (others.begin (), others.end (), [&] (const auto &other)
                           { return bitmap_bit_p (set, other.slot); });
}

// The slot that INSN only copies a register or a number to, or -1.
int
slot_filled_by (const rtx_insn *insn, const rtl::slot_table &slots)
{
  rtx set = PATTERN (insn);
  if (!NONJUMP_INSN_P (insn) || GET_CODE (set) != SET
      || RTX_FRAME_RELATED_P (insn))
    return -1;
  rtx from = SET_SRC (set);
  return CONST_INT_P (from)
                 || (REG_P (from) && !rtl::is_stack_register (REGNO (from)))
             ? slots.index_of (SET_DEST (set))
             : -1;
}

} // namespace

dead_stores::dead_stores (const rtl::slot_table &slots)
{
  slot_liveness liveness (slots);
  auto_bitmap live, stale;
  std::vector<std::pair<rtx_insn *, int>> suspects;
  for (basic_block bb : rtl::blocks_in_order ())
    {
      liveness.start (bb, live);
      rtx_insn *insn;
      FOR_BB_INSNS_REVERSE (bb, insn)
        if (DEBUG_BIND_INSN_P (insn))
          rtl::has_part (PATTERN (insn),
                         [&] (const_rtx x)
                           {
                             if (int slot = slots.index_of (x);
                                 rtl::is_spill_slot (x)
                                 && (slot < 0 || !bitmap_bit_p (live, slot)))
                               suspects.emplace_back (insn, slot);
                             return false;
                           });
        else if (NONDEBUG_INSN_P (insn))
          {
            if (int slot = slot_filled_by (insn, slots);
                slot >= 0 && !touches (slot, live, slots))
              {
                stores.push_back (insn);
                bitmap_set_bit (stale, slot);
              }
            liveness.pass (insn, live);
          }
    }
  for (auto [insn, slot] : suspects)
    if (slot < 0 ? !stores.empty () : touches (slot, stale, slots))
      bindings.push_back (insn);
}

} // namespace snug::reloads
