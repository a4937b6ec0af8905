// A debugger relies on the markers of statements coming in the order of the
// source.  haifa therefore keeps each below all that it once followed, so one
// load that sinks takes every later marker to the end of the block.  Here they
// follow the longest run of instructions that have kept their order.

#include "plugin/rtl/markers.h"

namespace snug::rtl
{
namespace
{

bool
is_still_in (const rtx_insn *insn, basic_block bb)
{
  return INSN_P (insn) && !insn->deleted () && BLOCK_FOR_INSN (insn) == bb;
}

// The members of a longest rising subsequence of the distinct NUMBERS.
std::set<int>
longest_rise (const std::vector<int> &numbers)
{
  std::vector<int> ends;
  std::map<int, int> before;
  for (int number : numbers)
    {
      auto end = std::lower_bound (ends.begin (), ends.end (), number);
      before[number] = end == ends.begin () ? -1 : *std::prev (end);
      if (end == ends.end ())
        ends.push_back (number);
      else
        *end = number;
    }
  std::set<int> rise;
  for (int next = ends.empty () ? -1 : ends.back (); next >= 0;
       next = before[next])
    rise.insert (next);
  return rise;
}

// At a statement, memory must hold all that earlier ones have stored.
bool
changes_memory (const rtx_insn *insn)
{
  return CALL_P (insn)
         || has_part (
             PATTERN (insn), [] (const_rtx x)
               { return GET_CODE (x) == SET && MEM_P (SET_DEST (x)); });
}

} // namespace

bool
is_reordered (const saved_block &block)
{
  const rtx_insn *next = BB_HEAD (block.bb),
                 *end = NEXT_INSN (BB_END (block.bb));
  for (const saved_insn &old : block.insns)
    if (is_still_in (old.insn, block.bb))
      {
        while (next != end && next != old.insn)
          next = NEXT_INSN (next);
        if (next == end)
          return true;
      }
  return false;
}

void
move_to_slot (rtx_insn *debug, basic_block bb, const insn_list &insns, int slot)
{
  if (!insns.empty () && control_flow_insn_p (insns.back ()))
    slot = std::min (slot, int (insns.size ()) - 1);
  rtx_insn *previous
      = slot < int (insns.size ()) ? PREV_INSN (insns[slot]) : BB_END (bb);
  if (previous != debug)
    reorder_insns (debug, debug, previous);
}

void
spread_debug_insns (const saved_block &block)
{
  insn_list insns = insns_of (block.bb);
  std::map<int, int> index_of_uid;
  for (size_t index = 0; index < insns.size (); index++)
    index_of_uid[INSN_UID (insns[index])] = index;
  std::vector<int> indexes;
  for (const saved_insn &old : block.insns)
    if (auto found = index_of_uid.find (INSN_UID (old.insn));
        found != index_of_uid.end ())
      indexes.push_back (found->second);
  std::set<int> anchors = longest_rise (indexes);

  int slot = 0;
  for (const saved_insn &old : block.insns)
    if (!is_still_in (old.insn, block.bb))
      continue;
    else if (DEBUG_INSN_P (old.insn))
      {
        move_to_slot (old.insn, block.bb, insns, slot);
        // haifa gives up on a location whose register is overwritten too soon.
        if (DEBUG_BIND_INSN_P (old.insn) && old.is_edited ())
          {
            PATTERN (old.insn) = copy_rtx (old.pattern);
            df_insn_rescan (old.insn);
          }
      }
    else if (int index = index_of_uid[INSN_UID (old.insn)];
             anchors.count (index) || changes_memory (old.insn))
      slot = std::max (slot, index + 1);
}

} // namespace snug::rtl
