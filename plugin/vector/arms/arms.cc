// The arms pass removes the copies around a branch where one arm only copies
// the members of a value and the other computes from them.
//
//   ld3  {v29.4s - v31.4s}, [x1]          ld3  {v29.4s - v31.4s}, [x1]
//   mov  v28.16b, v29.16b                 cbnz w5, .L3
//   mov  v27.16b, v30.16b                 fadd v29.4s, v0.4s, v29.4s
//   mov  v26.16b, v31.16b          =>     ...
//   cbnz w5, .L3                        .L3:
//   fadd v28.4s, v0.4s, v29.4s            st3  {v29.4s - v31.4s}, [x0]
//   ...
// .L3:
//   mov  v29.16b, v28.16b
//   ...
//
// It first brings members into registers of their own (members.h).  Then it
// can order the arms for the allocators, hoist the copies above the branch
// (hoist.cc) and coalesce members with their lanes (../lanes).  It tries
// combinations of these, and keeps the best if that beats what GCC would do.

#include "plugin/vector/lanes/allocate.h"

#include "plugin/vector/arms/arms.h"
#include "plugin/vector/arms/hoist.h"
#include "plugin/vector/arms/members.h"
#include "plugin/vector/lanes/constants.h"
#include "plugin/rtl/changes.h"
#include "plugin/target/description.h"

namespace snug::arms
{
namespace
{

// Does arms-steps= allow STEP?
bool
is_allowed (const char *step)
{
  const std::vector<std::string> &steps = get_options ().arms_steps;
  return steps.empty () || std::count (steps.begin (), steps.end (), step);
}

// The allocators walk the blocks in reverse postorder, in which the last edge
// of a block comes first.  Swapping edges in that list changes neither the
// layout nor the probabilities, and is undone before IRA all the same.
class arm_order
{
public:
  ~arm_order () { undo (); }
  bool put_copies_first (const std::vector<shape> &shapes);
  void undo ();

private:
  static void swap_with_last (int block, unsigned int index);

  std::vector<std::pair<int, unsigned int>> m_swaps;
};

// Swaps edge INDEX out of BLOCK with the last, if both still exist.
void
arm_order::swap_with_last (int block, unsigned int index)
{
  basic_block bb = block < last_basic_block_for_fn (cfun)
                       ? BASIC_BLOCK_FOR_FN (cfun, block)
                       : nullptr;
  if (bb && index < EDGE_COUNT (bb->succs))
    std::swap (EDGE_SUCC (bb, index), bb->succs->last ());
}

// Puts the copy-only arm of each of SHAPES first.  Returns whether one moved.
bool
arm_order::put_copies_first (const std::vector<shape> &shapes)
{
  for (const shape &where : shapes)
    for (unsigned int i = 0; i + 1 < EDGE_COUNT (where.head->succs); i++)
      if (EDGE_SUCC (where.head, i) == where.copy_edge)
        {
          trace ("block %d now comes first after block %d",
                 where.copy_edge->dest->index, where.head->index);
          swap_with_last (where.head->index, i);
          m_swaps.emplace_back (where.head->index, i);
        }
  return !m_swaps.empty ();
}

// Gives the edges their old order.
void
arm_order::undo ()
{
  for (auto [block, index] : std::exchange (m_swaps, {}))
    swap_with_last (block, index);
}

// The plans for SHAPES that the options allow.  Among equals the first wins.
std::vector<lanes::plan>
make_plans (const std::vector<shape> &shapes, const lanes::estimate &stock,
            bool is_reordered, lanes::refusals &refused)
{
  auto coalesce = [&] (rtl::transaction &change)
    {
      std::set<basic_block> near;
      for (const shape &where : shapes)
        near.insert (where.head);
      auto is_wanted = [&] (basic_block bb) { return near.count (bb) > 0; };
      return lanes::allocate (change, stock, is_wanted, refused);
    };
  auto hoist = [&] (rtl::transaction &change)
    { return hoist_copies (change, shapes); };

  std::vector<lanes::plan> plans;
  if (is_allowed ("coalesce"))
    {
      // A commit here leaves the tuples pass nothing to hoist.
      plans = lanes::constant_plans (coalesce);
      plans.push_back ({ "coalesce members", coalesce });
    }
  if (is_allowed ("coalesce") && is_allowed ("hoist"))
    {
      plans.push_back (
          { "update in place and coalesce members",
            [=] (rtl::transaction &change)
              { return delay_updates (change) && coalesce (change); }, true });
      plans.push_back (
          { "hoist copies and coalesce members", [=] (rtl::transaction &change)
              { return hoist (change) && coalesce (change); }, true });
    }
  if (is_allowed ("hoist"))
    plans.push_back ({ "hoist copies", hoist, true });
  if (is_reordered)
    plans.push_back (
        { "order the arms", [] (rtl::transaction &) { return true; }, true });
  return plans;
}

// Commits the best plan for SHAPES, or leaves the function as it was.
void
improve_shapes (const std::vector<shape> &shapes)
{
  for (const shape &where : shapes)
    trace ("block %d branches to arms that copy and compute",
           where.head->index);
  if (const char *obstacle = lanes::function_obstacle ())
    return report_missed (nullptr, "arms are left alone: %s", obstacle);
  const lanes::estimate stock = lanes::estimate_moves ();
  if (stock.total.moves == 0 && !stressing ())
    return trace ("declined: GCC needs no move");

  arm_order &order = rtl::hold<arm_order> (rtl::until::before_ira);
  bool is_reordered = is_allowed ("order") && order.put_copies_first (shapes);
  // A commit ends the search, and the tuples pass has more plans to try.
  bool must_be_perfect = target::describe ().leave_tuples
                         && !is_turned_off ("tuples")
                         && lanes::has_tuple_pseudos () && !stressing ();
  lanes::refusals refused;
  std::vector<lanes::plan> plans
      = make_plans (shapes, stock, is_reordered, refused);
  if (lanes::commit_best (plans, stock, BB_END (shapes[0].head),
                          must_be_perfect))
    return;
  order.undo ();
  if (must_be_perfect)
    trace ("left to the tuples pass: some moves remain");
  else
    lanes::report_no_plan ("arms", BB_END (shapes[0].head), refused, stock);
}

} // namespace

void
run ()
{
  if (BYTES_BIG_ENDIAN)
    return;
  bool changed = false;
  if (is_allowed ("members"))
    {
      changed |= extract_elements ();
      changed |= split_float_pairs ();
    }
  std::vector<shape> shapes = find_shapes ();
  if (!shapes.empty ())
    improve_shapes (shapes);
  if (changed || !shapes.empty ())
    df_finish_pass (false);
}

void
restore_order ()
{
  if (rtl::held<arm_order>)
    rtl::held<arm_order>->undo ();
}

} // namespace snug::arms
