#include "plugin/scalar/frames/flow-model.h"

#include "plugin/scalar/frames/frames.h"
#include "plugin/scalar/frames/needs.h"
#include "plugin/scalar/pressure/register-model.h"
#include "plugin/rtl/changes.h"

namespace snug::frames
{
namespace
{

// Would one move give another pseudo all of REG?
bool
can_be_moved (rtx reg)
{
  machine_mode mode = GET_MODE (reg);
  return GET_MODE_CLASS (mode) != MODE_CC
         && known_le (GET_MODE_SIZE (mode), 2 * UNITS_PER_WORD)
         && rtl::carried_mode (reg) == mode;
}

// Could all of BB's pseudos have registers that are not SAVED?  MOVABLE holds
// those that are known to pass can_be_moved.
bool
fits_scratch_registers (basic_block bb, const_hard_reg_set saved,
                        register_model &registers, bitmap movable)
{
  block_summary summary = registers.summarize (bb);
  sched::pressure room = {};
  for (unsigned int regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    if (register_model::footprint one = registers.footprint_of (regno);
        !TEST_HARD_REG_BIT (saved, regno))
      room[one.bank] += one.width;
  bool fits = !summary.is_over_size_limit
              && std::equal (room.begin (), room.end (), summary.most.begin (),
                             std::greater_equal ());
  rtl::for_each_pseudo (
      DF_LR_OUT (bb),
      [&] (rtx reg)
        {
          fits = fits
                 && (bitmap_bit_p (movable, REGNO (reg))
                     || (can_be_moved (reg)
                         && bitmap_set_bit (movable, REGNO (reg))));
        });
  return fits;
}

} // namespace

int
worth ()
{
  return stressing () ? 100000 : 80;
}

flow_model::flow_model ()
    : blocks (rtl::blocks_in_order ()),
      numbers (last_basic_block_for_fn (cfun), solver::function_exit)
{
  for (size_t b = 0; b < blocks.size (); b++)
    numbers[blocks[b]->index] = b;
  HARD_REG_SET saved = saved_registers ();
  register_model registers (target::describe ().banks);
  auto_bitmap movable;
  auto follows_frameless = [&] (edge e)
    {
      int from = numbers[e->src->index];
      return from >= 0 && from < int (code.size ()) && !code[from].needs_frame;
    };
  for (basic_block bb : blocks)
    {
      solver::block next;
      // The edge from the function's entry cannot be redirected.
      if (code.empty () ? single_pred_p (bb)
                        : std::any_of (begin (bb->preds), end (bb->preds),
                                       follows_frameless))
        next.needs_frame
            = BB_PARTITION (bb) == BB_COLD_PARTITION || needs_frame (bb, saved)
              || !(reload_completed
                   || fits_scratch_registers (bb, saved, registers, movable));
      for (edge e : bb->succs)
        next.out.push_back ({ numbers[e->dest->index],
                              e->probability.initialized_p ()
                                  ? e->probability.apply (solver::always)
                                  : solver::always / EDGE_COUNT (bb->succs) });
      code.push_back (std::move (next));
    }
}

std::vector<edge>
flow_model::edges_to (int to, const solver::fast_paths &paths) const
{
  std::vector<edge> found;
  for (edge e : blocks[to]->preds)
    if (int from = numbers[e->src->index]; from >= 0 && paths.is_fast[from])
      found.push_back (e);
  return found;
}

std::optional<solver::fast_paths>
flow_model::paths_to_wrap ()
{
  // It copies a block that only returns.
  constexpr size_t most_copied = 2;
  for (size_t b = 0; b < blocks.size (); b++)
    code[b].can_copy = !code[b].needs_frame && single_succ_p (blocks[b])
                       && code[b].out[0].to == solver::function_exit
                       && can_duplicate_block_p (blocks[b])
                       && rtl::insns_of (blocks[b]).size () <= most_copied;
  // The growth has been accepted already, on other estimates.
  return solver::choose (code, 8 * worth (),
                         rtl::held<separated> ? max_ways : 1);
}

} // namespace snug::frames
