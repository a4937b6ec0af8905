// GCC's invariant motion moves only sets of whole registers, so a table such as
// that of tbl is loaded again for each use:
//
//                                         c = constant
//   loop:                               loop:
//     t.val[0] = constant        =>       t.val[0] = c
//     x = tbl (t, x)                      x = tbl (t, x)

#include "plugin/vector/lanes/constants.h"

#include "plugin/vector/lanes/graph.h"
#include "plugin/rtl/changes.h"

namespace snug::lanes
{
namespace
{

// The insns that put one constant into tuples, and the block to set it in.
struct repeated_constant
{
  basic_block target_block;
  rtl::insn_list insns;

  rtx value () const { return SET_SRC (PATTERN (insns[0])); }
};

// Does INSN set one whole member of a tuple pseudo to a constant?
bool
sets_constant_member (rtx_insn *insn)
{
  rtx set = PATTERN (insn);
  if (!NONJUMP_INSN_P (insn) || GET_CODE (set) != SET
      || GET_CODE (SET_SRC (set)) != CONST_VECTOR || !SUBREG_P (SET_DEST (set)))
    return false;
  rtx tuple = SUBREG_REG (SET_DEST (set));
  if (!rtl::is_pseudo (tuple) || !is_tuple_mode (GET_MODE (tuple)))
    return false;
  reference target = find_references (insn)[0];
  return target.is_simple && target.count == 1;
}

// The last block before the loops around BB, as far as they have no call.
basic_block
preheader_for (basic_block bb, const std::set<const loop *> &calling)
{
  while (loop_outer (bb->loop_father) && !calling.count (bb->loop_father))
    {
      basic_block before
          = get_immediate_dominator (CDI_DOMINATORS, bb->loop_father->header);
      if (before->index < NUM_FIXED_BLOCKS
          || (control_flow_insn_p (BB_END (before))
              && !any_condjump_p (BB_END (before))
              && !simplejump_p (BB_END (before))))
        break;
      bb = before;
    }
  return bb;
}

// The hottest come first.
std::vector<repeated_constant>
find_repeats ()
{
  // Bounds the search for an equal constant.
  constexpr size_t max_constants = 256;
  if (!rtl::has_insn (sets_constant_member))
    return {};
  loop_optimizer_init (AVOID_CFG_MODIFICATIONS);
  calculate_dominance_info (CDI_DOMINATORS);
  std::vector<basic_block> blocks = rtl::blocks_in_order ();
  std::set<const loop *> calling_loops;
  std::set<basic_block> calling_blocks;
  for (basic_block bb : blocks)
    for (rtx_insn *insn : rtl::insns_of (bb))
      if (CALL_P (insn) && calling_blocks.insert (bb).second)
        for (loop *around = bb->loop_father; around;
             around = loop_outer (around))
          calling_loops.insert (around);
  std::stable_sort (blocks.begin (), blocks.end (),
                    [] (basic_block a, basic_block b)
                      { return move_weight (a) > move_weight (b); });

  std::vector<repeated_constant> found;
  for (basic_block bb : blocks)
    for (rtx_insn *insn : rtl::insns_of (bb))
      if (!calling_blocks.count (bb) && sets_constant_member (insn))
        {
          repeated_constant next
              = { preheader_for (bb, calling_loops), { insn } };
          auto same = std::find_if (
              found.begin (), found.end (),
              [&] (const repeated_constant &known)
                {
                  return known.target_block == next.target_block
                         && rtx_equal_p (known.value (), next.value ());
                });
          if (same != found.end ())
            same->insns.push_back (insn);
          else if (found.size () < max_constants)
            found.push_back (next);
        }
  free_dominance_info (CDI_DOMINATORS);
  loop_optimizer_finalize ();

  auto runs_once = [] (const repeated_constant &one)
    {
      return one.insns.size () == 1
             && BLOCK_FOR_INSN (one.insns[0]) == one.target_block;
    };
  found.erase (std::remove_if (found.begin (), found.end (), runs_once),
               found.end ());
  return found;
}

// Returns false, with the work half done, if the target rejects an insn.
bool
set_once (rtl::transaction &change, const repeated_constant &one)
{
  rtx shared = gen_reg_rtx (GET_MODE (one.value ()));
  rtx set = gen_rtx_SET (shared, one.value ());
  location_t location = INSN_LOCATION (one.insns[0]);
  auto first_there
      = std::find_if (one.insns.begin (), one.insns.end (), [&] (rtx_insn *insn)
                        { return BLOCK_FOR_INSN (insn) == one.target_block; });
  rtx_insn *end = BB_END (one.target_block);
  rtx_insn *added = first_there != one.insns.end ()
                        ? change.insert_before (set, *first_there, location)
                    : JUMP_P (end) ? change.insert_before (set, end, location)
                                   : change.insert_after (set, end, location);
  if (!added)
    return false;
  for (rtx_insn *insn : one.insns)
    {
      rtx copy = gen_rtx_SET (copy_rtx (SET_DEST (PATTERN (insn))), shared);
      if (!change.insert_before (copy, insn, INSN_LOCATION (insn)))
        return false;
      change.remove (insn);
    }
  return true;
}

// Gives each block at most LIMIT constants to set.
bool
hoist_constants (rtl::transaction &change, int limit)
{
  std::map<basic_block, int> counts;
  for (const repeated_constant &one : find_repeats ())
    if (++counts[one.target_block] <= limit)
      {
        trace ("  the constant of insn %d is now set once, in block %d",
               INSN_UID (one.insns[0]), one.target_block->index);
        if (!set_once (change, one))
          return false;
      }
  return true;
}

} // namespace

bool
repeats_constants ()
{
  return !find_repeats ().empty ();
}

std::vector<plan>
constant_plans (const std::function<bool (rtl::transaction &)> &allocate)
{
  // Only the allocator can tell how many fit, so each plan takes fewer.
  constexpr int step = 8, most_that_fit = bank_size - step;
  std::map<basic_block, int> counts;
  int most = 0;
  for (const repeated_constant &one : find_repeats ())
    most = std::max (most, ++counts[one.target_block]);
  std::vector<plan> plans;
  for (int limit = std::min (ROUND_UP (most, step), most_that_fit); limit > 0;
       limit -= step)
    plans.push_back (
        { "hoist constants and choose registers", [=] (rtl::transaction &change)
            { return hoist_constants (change, limit) && allocate (change); },
          true });
  return plans;
}

} // namespace snug::lanes
