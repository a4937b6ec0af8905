// On RISC-V the tuples pass removes the moves around the parts of an LMUL
// group, which vget, vset, vcreate and vlmul_ext name.  IRA takes a group as a
// whole, so it copies all of it to change one part:
//
//   vmv2r.v  v6,v8
//   vmv8r.v  v16,v8
//   vadd.vv  v6,v2,v8,v0.t       =>       vadd.vv  v8,v2,v8,v0.t
//   vmv2r.v  v16,v6
//
// It runs before sched1, which would make several masks wait for v0.

#include "plugin/vector/lanes/allocate.h"

#include "plugin/rtl/changes.h"
#include "plugin/vector/tuples/tuples.h"

namespace snug::tuples
{
namespace
{

// Does INSN set or copy a part of a group or a member of a tuple, or make a
// group of a smaller vector?  To read a part in place costs IRA nothing.
bool
handles_part (rtx_insn *insn)
{
  std::vector<lanes::reference> references = lanes::find_references (insn);
  bool is_copy = lanes::copy_set (insn, references);
  for (const lanes::reference &ref : references)
    if (!ref.is_hard () && (ref.is_def || is_copy)
        && lanes::lane_count (GET_MODE (*ref.place))
               != lanes::lane_count (PSEUDO_REGNO_MODE (ref.regno)))
      return true;
  return false;
}

bool
has_parts (basic_block bb)
{
  rtl::insn_list insns = rtl::insns_of (bb);
  return std::any_of (insns.begin (), insns.end (), handles_part);
}

} // namespace

void
allocate_groups ()
{
  if (!TARGET_VECTOR || !get_options ().tuple_registers
      || !rtl::has_insn (handles_part))
    return;
  if (const char *obstacle = lanes::function_obstacle ())
    return report_missed (nullptr, "groups are left alone: %s", obstacle);
  lanes::refusals refused;
  rtl::transaction change;
  std::optional<int> moves
      = lanes::allocate_instead_of_ira (change, has_parts, nullptr, refused);
  if (moves && change.commit ())
    {
      report_change (nullptr, "choose registers for groups: %d moves remain",
                     *moves);
      // sched1 would move hard registers up into regions that IRA allocates.
      rtl::set_flag (flag_schedule_interblock, 0, rtl::until::after_sched1);
    }
  refused.report ("groups");
  df_finish_pass (false);
}

} // namespace snug::tuples
