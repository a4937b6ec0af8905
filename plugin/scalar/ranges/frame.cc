#include "plugin/scalar/ranges/frame.h"

#include "plugin/scalar/frames/flow-model.h"
#include "plugin/scalar/frames/guards.h"
#include "plugin/scalar/frames/needs.h"
#include "plugin/target/description.h"

namespace snug::ranges
{
namespace
{

void
add_dominators (function_model &model, const std::vector<int> &numbers)
{
  rtl::scoped_dominators dominators;
  for (basic_block bb : rtl::blocks_in_order ())
    {
      solver::block &here = model.code.blocks[numbers[bb->index]];
      model.code.order.push_back (numbers[bb->index]);
      here.dominator
          = numbers[get_immediate_dominator (CDI_DOMINATORS, bb)->index];
      profile_count entries = profile_count::zero ();
      for (edge e : bb->preds)
        if (!dominated_by_p (CDI_DOMINATORS, e->src, bb))
          entries += e->count ();
      here.entries = weight_of (entries);
    }
}

void
add_fast_paths (solver::program &code, const std::vector<int> &numbers)
{
  frames::flow_model flow;
  std::optional<frames::solver::fast_paths> paths = flow.paths_to_wrap ();
  if (!paths)
    return;
  for (size_t b = 0; b < flow.blocks.size (); b++)
    code.blocks[numbers[flow.blocks[b]->index]].is_frameless
        = paths->is_fast[b] && !paths->is_copied[b];
  profile_count slow = profile_count::zero ();
  for (int b : paths->slow_entries)
    for (edge e : flow.edges_to (b, *paths))
      slow += e->count ();
  code.frame.prologues = std::min (weight_of (slow), code.frame.calls);
}

} // namespace

void
describe_frame (function_model &model, const bank &general,
                const std::vector<int> &numbers)
{
  solver::frame_rules &rules = model.code.frame;
  target::description machine = target::describe ();
  rules.saved = general.subset (frames::saved_registers ());
  rules.preserved
      = rules.saved & ~general.subset (crtl->abi->full_reg_clobbers ());
  for (int regno = 0; regno < max_regno; regno++)
    if (HARD_REGISTER_NUM_P (regno) ? df_hard_reg_used_p (regno)
                                    : DF_REG_DEF_COUNT (regno) > 0)
      rules.paid_for |= general.held_by (regno) & rules.saved;
  if (rtx link = INCOMING_RETURN_ADDR_RTX; REG_P (link) && !crtl->is_leaf)
    {
      rules.paid_for |= general.held_by (REGNO (link)) & rules.saved;
      rules.preserved &= ~general.held_by (REGNO (link));
    }
  rules.save_cost = machine.save_cost;
  rules.save_width = machine.save_width;
  rules.trades_saves = optimize_function_for_speed_p (cfun);
  rules.frame_cost = solver::load_cost + solver::store_cost;
  if (known_eq (get_frame_size (), 0) && machine.pushes != crtl->is_leaf)
    rules.first_slot_cost = (machine.pushes ? 1 : 2) * solver::copy_cost;
  rules.calls = rules.prologues
      = weight_of (ENTRY_BLOCK_PTR_FOR_FN (cfun)->count);
  add_dominators (model, numbers);
  if (!rules.trades_saves || frames::why_not_wrapped ())
    return;
  rules.saves_separately = frames::can_save_separately () && !cfun->calls_alloca
                           && !cfun->can_throw_non_call_exceptions;
  add_fast_paths (model.code, numbers);
}

} // namespace snug::ranges
