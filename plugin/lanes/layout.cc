#include "plugin/lanes/layout.h"

#include "bb-reorder.h"

namespace snug::lanes
{
namespace
{

// For the insns of one function, by UID: how many moves their block lost.
int marked_function = -1;
std::map<int, int> lost_moves;
bool (*target_cannot_copy) (rtx_insn *);

bool
was_too_long (basic_block bb, int moves)
{
  int unit = get_uncond_jump_length ();
  int limit = unit * param_max_grow_copy_bb_insns, size = 0;
  for (rtx_insn *insn = BB_HEAD (bb);
       insn != NEXT_INSN (BB_END (bb)) && size <= limit;
       insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn))
      size += get_attr_min_length (insn);
  return size > unit && size <= limit && size + moves * unit > limit;
}

bool
cannot_copy (rtx_insn *insn)
{
  if (marked_function == cfun->funcdef_no && current_pass
      && strcmp (current_pass->name, "bbro") == 0)
    if (auto found = lost_moves.find (INSN_UID (insn));
        found != lost_moves.end ()
        && was_too_long (BLOCK_FOR_INSN (insn), found->second))
      return true;
  return target_cannot_copy && target_cannot_copy (insn);
}

} // namespace

void
keep_layout (const forecast &before, const forecast &after)
{
  if (targetm.cannot_copy_insn_p != cannot_copy)
    target_cannot_copy
        = std::exchange (targetm.cannot_copy_insn_p, cannot_copy);
  if (std::exchange (marked_function, cfun->funcdef_no) != cfun->funcdef_no)
    lost_moves.clear ();
  basic_block bb;
  rtx_insn *insn;
  FOR_EACH_BB_FN (bb, cfun)
    if (int lost
        = before.blocks[bb->index].moves - after.blocks[bb->index].moves;
        lost > 0)
      FOR_BB_INSNS (bb, insn)
        if (NONDEBUG_INSN_P (insn))
          lost_moves[INSN_UID (insn)] += lost;
}

} // namespace snug::lanes
