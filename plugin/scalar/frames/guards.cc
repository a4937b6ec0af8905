#include "plugin/scalar/frames/guards.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/operands.h"
#include "plugin/target/description.h"

namespace snug::frames
{
namespace
{

// Does every block lead to the exit, or to one for which IS_END holds?
template <typename Test>
bool
all_blocks_lead_to (const Test &is_end)
{
  auto_bitmap found;
  std::vector<basic_block> open;
  auto add = [&] (basic_block bb)
    {
      if (bitmap_set_bit (found, bb->index))
        open.push_back (bb);
    };
  basic_block bb;
  FOR_ALL_BB_FN (bb, cfun)
  if (bb->index == EXIT_BLOCK || (bb->index != ENTRY_BLOCK && is_end (bb)))
    add (bb);
  for (size_t i = 0; i < open.size (); i++)
    for (edge e : open[i]->preds)
      add (e->src);
  return int (open.size ()) == n_basic_blocks_for_fn (cfun);
}

bool
wraps_separately ()
{
  return flag_shrink_wrap_separate
         && targetm.shrink_wrap.get_separate_components;
}

} // namespace

// GCC's later passes take a call-saved register that is not live, if the
// function saves it anywhere.  Only the way to the exit keeps an unsaved one
// live, but an exception needs it just as much.
bool
can_save_separately ()
{
  return wraps_separately ()
         && all_blocks_lead_to ([] (basic_block bb)
                                  { return EDGE_COUNT (bb->succs) == 0; });
}

const char *
why_wrapping_is_wrong ()
{
  auto makes_call = [] (basic_block bb)
    {
      rtl::insn_list insns = rtl::insns_of (bb);
      return std::any_of (insns.begin (), insns.end (),
                          [] (const rtx_insn *insn) { return CALL_P (insn); });
    };
  // As in can_save_separately.
  if (cfun->can_throw_non_call_exceptions && !all_blocks_lead_to (makes_call))
    return "a path that only a trap leaves could lack its saves";
  if (prologue_changes_mode ())
    return "its prologue changes the processor's mode";
  std::optional<int> reach = target::describe ().near_jump_bytes;
  // GCC's own estimate has a margin of two, but comes after the spills.
  constexpr int margin = 2, most_bytes = 8;
  int64_t bytes = 0;
  auto is_out_of_reach = [&] (rtx_insn *insn)
    {
      bytes += rtl::is_asm (insn) ? get_attr_length (insn) : most_bytes;
      return margin * bytes >= *reach;
    };
  if (reach && rtl::has_insn (is_out_of_reach))
    return "a far jump could clobber its return address";
  return nullptr;
}

// It does not wait for a change, since one may still come after LRA.
void
guard_prologue ()
{
  const char *why = flag_shrink_wrap ? why_wrapping_is_wrong () : nullptr;
  if (why && (function_is_changed () || may_commit ()))
    {
      rtl::set_flag (flag_shrink_wrap, 0, rtl::until::function_end);
      trace ("the prologue stays at the entry: %s", why);
    }
  if (wraps_separately () && !can_save_separately ()
      && (function_is_changed () || may_commit ()))
    {
      rtl::set_flag (flag_shrink_wrap_separate, 0, rtl::until::function_end);
      trace ("the saves stay in the prologue: a loop has no exit");
    }
}

// The epilogue's tie to the stack names that register even if there is no frame
// pointer.  regrename then takes it for saved.
void
guard_frame_pointer ()
{
  // A handler would save a fixed register, and is never unwound through.
  if (function_is_changed () && !frame_pointer_needed
      && !rtl::function_has_attribute ("interrupt")
      && !df_regs_ever_live_p (HARD_FRAME_POINTER_REGNUM))
    rtl::set_flag (fixed_regs[HARD_FRAME_POINTER_REGNUM], 1,
                   rtl::until::function_end);
}

} // namespace snug::frames
