#include "plugin/vector/lanes/layout.h"

#include "plugin/rtl/function-state.h"

#include "bb-reorder.h"

namespace snug::lanes
{
namespace
{

struct kept_layout
{
  static bool cannot_copy (rtx_insn *insn);

  // By UID: how many moves the insn's block lost.
  std::map<int, int> lost_moves;
  rtl::scoped_value<bool (*) (rtx_insn *)> hook{ targetm.cannot_copy_insn_p,
                                                 cannot_copy };
};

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
kept_layout::cannot_copy (rtx_insn *insn)
{
  const kept_layout &self = *rtl::held<kept_layout>;
  if (current_pass && strcmp (current_pass->name, "bbro") == 0)
    if (auto found = self.lost_moves.find (INSN_UID (insn));
        found != self.lost_moves.end ()
        && was_too_long (BLOCK_FOR_INSN (insn), found->second))
      return true;
  return self.hook.saved () && self.hook.saved () (insn);
}

} // namespace

void
keep_layout (const estimate &before, const estimate &after)
{
  std::map<int, int> &lost_moves
      = rtl::hold<kept_layout> (rtl::until::function_end).lost_moves;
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
