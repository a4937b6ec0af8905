#include "plugin/scalar/frames/guards.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/operands.h"
#include "plugin/target/description.h"

namespace snug::frames
{

const char *
why_wrapping_is_wrong ()
{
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
}

// The epilogue's tie to the stack names that register even if there is no frame
// pointer.  regrename then takes it for saved.
void
guard_frame_pointer ()
{
  // A handler would save a fixed register, and is never unwound through.
  if (function_is_changed () && !frame_pointer_needed
      && !lookup_attribute ("interrupt",
                            TYPE_ATTRIBUTES (TREE_TYPE (cfun->decl)))
      && !df_regs_ever_live_p (HARD_FRAME_POINTER_REGNUM))
    rtl::set_flag (fixed_regs[HARD_FRAME_POINTER_REGNUM], 1,
                   rtl::until::function_end);
}

} // namespace snug::frames
