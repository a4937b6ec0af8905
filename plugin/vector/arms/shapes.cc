// By now a diamond of the source can look different: GCC has often moved the
// copies of one arm above the branch, to leave a triangle, or merged them with
// those of the join.  What stays is a copy of a member next to the branch, and
// an operation elsewhere on one of the two registers.

#include "plugin/vector/arms/shapes.h"

namespace snug::arms
{
namespace
{

// Is INSN a copy of a tuple, or into or out of a part of a register?  This runs
// on all code, so it starts with the cheap tests.
bool
is_member_copy (rtx_insn *insn)
{
  if (!NONJUMP_INSN_P (insn))
    return false;
  rtx set = PATTERN (insn);
  if (GET_CODE (set) == PARALLEL)
    set = XVECEXP (set, 0, 0);
  if (GET_CODE (set) != SET)
    return false;
  rtx to = SET_DEST (set), from = SET_SRC (set);
  if (!REG_P (from) && !SUBREG_P (from))
    return false;
  auto is_part = [] (rtx x) { return SUBREG_P (x) && partial_subreg_p (x); };
  return (is_part (to) || is_part (from)
          || (VECTOR_MODE_P (GET_MODE (to))
              && lanes::is_tuple_mode (GET_MODE (to))))
         && is_copy (insn);
}

using register_list = std::set<unsigned int>;

// For each pseudo, the blocks in which an operation mentions it.
std::map<unsigned int, std::set<int>>
find_operations ()
{
  std::map<unsigned int, std::set<int>> blocks;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn) && GET_CODE (PATTERN (insn)) != CLOBBER)
      if (std::vector<lanes::reference> references
          = lanes::find_references (insn);
          !lanes::copy_set (insn, references))
        for (const lanes::reference &ref : references)
          blocks[ref.regno].insert (BLOCK_FOR_INSN (insn)->index);
  return blocks;
}

// Collects the copies that ARM starts with.  Returns whether it does nothing
// else to vectors but use them, as in a store.
bool
only_copies (basic_block arm, std::vector<rtx_insn *> &copies)
{
  bool at_start = true;
  rtx_insn *insn;
  FOR_BB_INSNS (arm, insn)
    {
      if (!NONDEBUG_INSN_P (insn) || GET_CODE (PATTERN (insn)) == CLOBBER)
        continue;
      if (is_copy (insn))
        {
          if (at_start)
            copies.push_back (insn);
          continue;
        }
      at_start = false;
      rtx set = single_set (insn);
      for (const lanes::reference &ref : lanes::find_references (insn))
        if (ref.is_def && !(set && CONSTANT_P (SET_SRC (set))))
          return false;
    }
  return true;
}

// The shape of the branch that ends HEAD, with the arm that has most copies.
shape
describe (basic_block head)
{
  shape result = { head, nullptr, {} };
  for (edge e : head->succs)
    {
      std::vector<rtx_insn *> copies;
      bool is_arm = single_pred_p (e->dest);
      if (e->dest->index < NUM_FIXED_BLOCKS
          || (is_arm && !only_copies (e->dest, copies)))
        continue;
      if (!result.copy_edge || copies.size () > result.copies.size ())
        result = { head, e, copies };
    }
  return result;
}

} // namespace

bool
is_copy (rtx_insn *insn)
{
  return lanes::copy_set (insn, lanes::find_references (insn));
}

std::vector<shape>
find_shapes ()
{
  // The registers in the member copies of each block.
  std::map<int, register_list> copied;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (is_member_copy (insn))
      for (const lanes::reference &ref : lanes::find_references (insn))
        if (!ref.is_hard ())
          copied[BLOCK_FOR_INSN (insn)->index].insert (ref.regno);
  if (copied.empty ())
    return {};

  std::map<unsigned int, std::set<int>> operations = find_operations ();
  // The branches at the end of such a block, right before it, or before an arm
  // that leads to it.
  std::set<int> heads;
  for (const auto &[index, registers] : copied)
    {
      auto is_computed_elsewhere = [&, own_block = index] (unsigned int regno)
        {
          const std::set<int> &blocks = operations[regno];
          return blocks.size () > blocks.count (own_block);
        };
      if (std::none_of (registers.begin (), registers.end (),
                        is_computed_elsewhere))
        continue;
      heads.insert (index);
      for (edge e : BASIC_BLOCK_FOR_FN (cfun, index)->preds)
        heads.insert (single_pred_p (e->src) && single_succ_p (e->src)
                          ? single_pred (e->src)->index
                          : e->src->index);
    }

  std::vector<shape> shapes;
  for (int index : heads)
    if (basic_block head = BASIC_BLOCK_FOR_FN (cfun, index);
        EDGE_COUNT (head->succs) >= 2)
      shapes.push_back (describe (head));
  return shapes;
}

} // namespace snug::arms
