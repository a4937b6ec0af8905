#include "plugin/vector/arms/hoist.h"

#include "plugin/rtl/changes.h"

namespace snug::arms
{
namespace
{

// Each branch costs a new liveness analysis.
constexpr int max_hoists = 32;
// How many insns an update can pass.
constexpr int max_delay = 64;

using rtl::strip_subreg;

// Why nothing may move above the branch of WHERE, or null.
const char *
branch_obstacle (const shape &where)
{
  rtx_insn *branch = BB_END (where.head);
  for (edge e : where.head->succs)
    if (e->flags & EDGE_COMPLEX)
      return "the branch has an EH or abnormal edge";
  if (!JUMP_P (branch) || !onlyjump_p (branch)
      || asm_noperands (PATTERN (branch)) >= 0)
    return "the branch is an asm goto, or does more than jump";
  if (where.copy_edge->flags & EDGE_CROSSING)
    return "the arm is in the other partition";
  return nullptr;
}

// Why COPY may not move above the branch of WHERE, or null.
const char *
copy_obstacle (const shape &where, rtx_insn *copy)
{
  if (GET_CODE (PATTERN (copy)) != SET)
    return "the copy needs a scratch register";
  rtx target = strip_subreg (SET_DEST (PATTERN (copy)));
  rtx source = strip_subreg (SET_SRC (PATTERN (copy)));
  if (HARD_REGISTER_P (target) || HARD_REGISTER_P (source))
    return "the copy involves a hard register";
  if (reg_mentioned_p (target, PATTERN (BB_END (where.head))))
    return "the branch reads the target";
  for (edge e : where.head->succs)
    if (e != where.copy_edge
        && bitmap_bit_p (df_get_live_in (e->dest), REGNO (target)))
      return "the target is live on another path";
  // The arm's clobber of a tuple would stay behind, and undo the copy.
  for (rtx_insn *insn = PREV_INSN (copy); !NOTE_INSN_BASIC_BLOCK_P (insn);
       insn = PREV_INSN (insn))
    if (NONDEBUG_INSN_P (insn)
        && (reg_set_p (target, insn) || reg_set_p (source, insn)))
      return "the arm clobbers a register first";
  return nullptr;
}

// Makes ARM read the target of COPY for its source, until either one changes.
void
read_the_copy (rtl::transaction &change, basic_block arm, rtx copy)
{
  rtx target = SET_DEST (copy), source = SET_SRC (copy);
  rtx_insn *insn;
  FOR_BB_INSNS (arm, insn)
    {
      if (!NONDEBUG_INSN_P (insn))
        continue;
      if (NONJUMP_INSN_P (insn) && reg_set_p (strip_subreg (target), insn))
        {
          rtl::replacements reads;
          for (const lanes::reference &ref : lanes::find_references (insn))
            if (!ref.is_def && rtx_equal_p (*ref.place, source))
              reads.push_back ({ ref.place, target });
          change.replace (insn, reads);
        }
      if (reg_set_p (strip_subreg (target), insn)
          || reg_set_p (strip_subreg (source), insn))
        return;
    }
}

// Hoists the copies of WHERE up to the first that may not move.  Returns
// whether any did.
bool
hoist_shape (rtl::transaction &change, const shape &where)
{
  const char *obstacle = branch_obstacle (where);
  std::vector<rtx> hoisted;
  for (rtx_insn *copy : where.copies)
    {
      if (!obstacle)
        obstacle = copy_obstacle (where, copy);
      if (obstacle)
        break;
      change.move_after (copy, PREV_INSN (BB_END (where.head)));
      hoisted.push_back (PATTERN (copy));
    }
  if (obstacle)
    trace ("  block %d keeps a copy: %s", where.copy_edge->dest->index,
           obstacle);
  if (hoisted.empty ())
    return false;
  trace ("  %d copies hoisted into block %d",
         static_cast<int> (hoisted.size ()), where.head->index);

  for (rtx copy : hoisted)
    {
      auto disturbs = [&] (rtx other)
        {
          rtx changed = strip_subreg (SET_DEST (other));
          return reg_mentioned_p (changed,
                                  other == copy ? SET_SRC (copy) : copy);
        };
      if (std::any_of (hoisted.begin (), hoisted.end (), disturbs))
        continue;
      for (edge e : where.head->succs)
        if (e != where.copy_edge && single_pred_p (e->dest)
            && e->dest->index >= NUM_FIXED_BLOCKS)
          read_the_copy (change, e->dest, copy);
    }
  return true;
}

// Does INSN read the first lane of MEMBER?
bool
reads (rtx_insn *insn, const lanes::span &member)
{
  std::vector<lanes::reference> references = lanes::find_references (insn);
  return std::any_of (references.begin (), references.end (),
                      [&] (const lanes::reference &ref)
                        {
                          return !ref.is_def && ref.regno == member.regno
                                 && IN_RANGE (member.first, ref.first,
                                              ref.first + ref.count - 1);
                        });
}

// The last reader of MEMBER that UPDATE, a plain set, can move below, or null.
rtx_insn *
last_reader (rtx_insn *update, const lanes::span &member)
{
  rtx_insn *reader = nullptr, *insn = update;
  for (int i = 0; i < max_delay; i++)
    {
      insn = next_nonnote_nondebug_insn_bb (insn);
      if (!insn || !lanes::can_move_past (update, insn))
        break;
      if (reads (insn, member))
        reader = insn;
    }
  return reader;
}

} // namespace

bool
delay_updates (rtl::transaction &change)
{
  std::map<unsigned int, lanes::span> copied_from;
  std::vector<rtx_insn *> updates;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (lanes::is_movable_set (insn))
      {
        std::vector<lanes::reference> references
            = lanes::find_references (insn);
        if (lanes::copy_set (insn, references))
          copied_from[references[0].regno] = references[1];
        else
          updates.push_back (insn);
      }
  rtl::gcc_oracle aliases;
  aliases.prepare ();
  bool delayed = false;
  for (rtx_insn *update : updates)
    {
      unsigned int target = REGNO (SET_DEST (PATTERN (update)));
      auto member = copied_from.find (target);
      if (member == copied_from.end () || member->second.is_hard ())
        continue;
      if (rtx_insn *reader = last_reader (update, member->second))
        {
          trace ("  insn %d now follows insn %d", INSN_UID (update),
                 INSN_UID (reader));
          change.move_after (update, reader);
          delayed = true;
        }
    }
  return delayed;
}

bool
hoist_copies (rtl::transaction &change, const std::vector<shape> &shapes)
{
  int tried = 0;
  bool moved = false;
  for (const shape &where : shapes)
    if (!where.copies.empty () && tried++ < max_hoists)
      {
        df_analyze ();
        moved |= hoist_shape (change, where);
      }
  return moved;
}

} // namespace snug::arms
