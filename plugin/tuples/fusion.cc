#include "plugin/tuples/fusion.h"

#include "plugin/pass.h"
#include "plugin/tuples/formation.h"

namespace snug::tuples
{
namespace
{

// How many insns a load can pass.
constexpr int max_load_distance = 400;

// The filter.
bool
reads_whole_tuple (const std::vector<lanes::reference> &references)
{
  return std::any_of (references.begin (), references.end (),
                      [] (const lanes::reference &ref)
                        { return !ref.is_def && ref.count > 1; });
}

bool
is_adjacent (const fused_pair &pair)
{
  rtx_insn *insn = pair.user;
  for (size_t i = 0; i < pair.group.size (); i++)
    insn = prev_nonnote_nondebug_insn (insn);
  return insn == pair.group[0];
}

// Finds the pairs of one block.  A group keeps its order, and passes no insn
// that mentions its tuple or changes a source, so members can be permuted.
void
search_block (basic_block bb, fusion_search &result)
{
  struct member
  {
    rtx_insn *insn;
    int position;
  };
  std::map<unsigned int, std::vector<member>> forming;
  std::map<unsigned int, int> last_set;
  auto can_sink = [&] (const member &one, unsigned int tuple)
    {
      df_ref use;
      FOR_EACH_INSN_USE (use, one.insn)
        if (DF_REF_REGNO (use) != tuple
            && last_set[DF_REF_REGNO (use)] > one.position)
          return false;
      return true;
    };

  int position = 0;
  rtx_insn *insn;
  FOR_BB_INSNS (bb, insn)
    {
      if (!NONDEBUG_INSN_P (insn))
        continue;
      position++;
      std::vector<lanes::reference> references = lanes::find_references (insn);
      rtx formed = formed_tuple (insn);
      if (!get_options ().tuple_filter
          || (!formed && reads_whole_tuple (references)))
        {
          result.attempts++;
          for (const lanes::reference &ref : references)
            if (!formed && !ref.is_def && ref.count > 1)
              {
                std::vector<member> &members = forming[ref.regno];
                std::vector<rtx_insn *> group;
                for (;
                     !members.empty () && can_sink (members.back (), ref.regno);
                     members.pop_back ())
                  group.insert (group.begin (), members.back ().insn);
                if (!group.empty ())
                  {
                    result.pairs.push_back ({ group, insn });
                    result.adjacent += is_adjacent (result.pairs.back ());
                  }
              }
        }
      for (const lanes::reference &ref : references)
        if (!formed || ref.regno != REGNO (formed))
          forming.erase (ref.regno);
      if (formed)
        forming[REGNO (formed)].push_back ({ insn, position });
      df_ref def;
      FOR_EACH_INSN_DEF (def, insn)
        last_set[DF_REF_REGNO (def)] = position;
    }
}

// Returns whether the order of the real insns changed.
bool
move_before (const std::vector<rtx_insn *> &group, rtx_insn *user)
{
  bool moved = false;
  for (auto insn = group.rbegin (); insn != group.rend (); user = *insn++)
    if (next_nonnote_nondebug_insn (*insn) != user)
      {
        remove_reg_equal_equiv_notes (*insn);
        reorder_insns (*insn, *insn, PREV_INSN (user));
        moved = true;
      }
  return moved;
}

// Sinks ONE to the last block that dominates its users and runs no more often.
bool
sink_to_other_block (const formation &one)
{
  basic_block home = one.block (), target = BLOCK_FOR_INSN (one.users[0]);
  for (rtx_insn *user : one.users)
    target = nearest_common_dominator (CDI_DOMINATORS, target,
                                       BLOCK_FOR_INSN (user));
  while (target != home
         && ((target->loop_father != home->loop_father
              && !flow_loop_nested_p (target->loop_father, home->loop_father))
             || (target->flags & BB_IRREDUCIBLE_LOOP)
             || bb_has_abnormal_pred (target) || bb_has_eh_pred (target)))
    target = get_immediate_dominator (CDI_DOMINATORS, target);
  if (target == home)
    return false;
  trace ("  r%d is now formed in block %d", REGNO (one.tuple), target->index);
  reset_debug_uses (one.tuple);
  delete_clobbers (one.tuple);
  rtx_insn *last = emit_insn_after (gen_clobber (one.tuple), bb_note (target));
  for (rtx_insn *insn : one.insns)
    {
      remove_reg_equal_equiv_notes (insn);
      reorder_insns (insn, insn, std::exchange (last, insn));
    }
  return true;
}

// The first insn that LOAD cannot pass, or null if that is too far away.
rtx_insn *
load_barrier (rtx_insn *load)
{
  rtx_insn *insn = load;
  for (int i = 0; i < max_load_distance; i++)
    {
      insn = next_nonnote_nondebug_insn_bb (insn);
      if (!insn || !lanes::can_move_past (PATTERN (load), insn))
        return insn;
    }
  return nullptr;
}

} // namespace

fusion_search
find_pairs ()
{
  fusion_search result;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    search_block (bb, result);
  return result;
}

bool
sink_groups ()
{
  bool moved = false;
  {
    formation_finder finder;
    for (const formation &one : finder.find ())
      moved |= sink_to_other_block (one);
  }
  std::vector<fused_pair> pairs = find_pairs ().pairs;
  for (const fused_pair &pair : pairs)
    {
      rtx tuple = formed_tuple (pair.group[0]);
      if (move_before (pair.group, pair.user))
        {
          reset_debug_uses (tuple);
          moved = true;
        }
    }
  return moved;
}

bool
sink_loads ()
{
  bool moved = false;
  for (rtx_insn *insn = get_last_insn (), *previous; insn; insn = previous)
    {
      previous = PREV_INSN (insn);
      if (!lanes::is_movable_set (insn)
          || lanes::find_references (insn).size () != 1)
        continue;
      rtx_insn *barrier = load_barrier (insn);
      if (barrier && move_before ({ insn }, barrier))
        {
          reset_debug_uses (SET_DEST (PATTERN (insn)));
          moved = true;
        }
    }
  return moved;
}

} // namespace snug::tuples
