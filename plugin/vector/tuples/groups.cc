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

// Has BB such an insn?
bool
has_parts (basic_block bb)
{
  rtl::insn_list insns = rtl::insns_of (bb);
  return std::any_of (insns.begin (), insns.end (), handles_part);
}

// A part that outlives the rest of its group can keep another group out of the
// registers around it.  Gives each insn a copy of the parts that it reads,
// which the allocator can put elsewhere.  Returns false if an insn rejects
// that.
bool
copy_parts (rtl::transaction &change)
{
  for (basic_block bb : rtl::blocks_in_order ())
    for (rtx_insn *insn : rtl::insns_of (bb))
      {
        std::vector<lanes::reference> references
            = lanes::find_references (insn);
        if (!NONJUMP_INSN_P (insn) || lanes::copy_set (insn, references))
          continue;
        // A pattern can name one operand twice.
        std::map<std::tuple<unsigned int, int, machine_mode>, rtx> copies;
        rtl::replacements reads;
        for (const lanes::reference &ref : references)
          if (!ref.is_def && lanes::is_part_of_group (ref))
            {
              machine_mode mode = GET_MODE (*ref.place);
              rtx &copy = copies[{ ref.regno, ref.first, mode }];
              if (!copy)
                {
                  copy = gen_reg_rtx (mode);
                  if (!change.insert_before (
                          gen_move_insn (copy, copy_rtx (*ref.place)), insn,
                          INSN_LOCATION (insn)))
                    return false;
                }
              reads.push_back ({ ref.place, copy });
            }
        if (!reads.empty () && !change.replace (insn, reads))
          return false;
      }
  return true;
}

// Allocates the regions that handle parts, and returns whether it has.  If
// SPLITS_PARTS, it takes all of them or none, as IRA would keep the new copies.
bool
allocate (bool splits_parts, lanes::refusals &refused)
{
  // IRA copies a whole group to set a part, and spills where none fit.
  constexpr int insns_per_move = 4;
  rtl::transaction change;
  if (splits_parts && !copy_parts (change))
    return false;
  std::optional<lanes::tally> result = lanes::allocate_instead_of_ira (
      change, has_parts, nullptr, insns_per_move, refused);
  if (!result || (splits_parts && !refused.is_empty ()) || !change.commit ())
    return false;
  result->report ("groups");
  // sched1 would move hard registers up into regions that IRA allocates.
  rtl::set_flag (flag_schedule_interblock, 0, rtl::until::after_sched1);
  return true;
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
  allocate (false, refused);
  if (refused.has (lanes::no_colouring))
    if (lanes::refusals still; allocate (true, still))
      refused = still;
  refused.report ("groups");
  df_finish_pass (false);
}

} // namespace snug::tuples
