// Fusion through the scheduler's hooks.  They see the code after early_ra, so a
// tuple is a pseudo or some hard registers.

#include "plugin/lanes/references.h"
#include "plugin/tuples/fusion.h"

namespace snug::tuples
{
namespace
{

// The most insns that form the tuples of one user.
constexpr int max_group = 10;

// Other passes save and restore hooks too, so these stay in place once they are
// installed, and outside a fusing function they only call the target's own.
decltype (targetm.sched) target_hooks;
bool is_installed, is_fusing;
std::set<int> fused_users;

bool
is_member_move (rtx_insn *insn)
{
  return lanes::copy_set (insn, lanes::find_references (insn));
}

// The insn after the run of moves that INSN is part of, if INSN sets a member
// of a tuple that this insn reads whole.
rtx_insn *
user_of_member (rtx_insn *insn)
{
  if (!is_fusing || !NONJUMP_INSN_P (insn) || !is_member_move (insn))
    return nullptr;
  lanes::reference member = lanes::find_references (insn)[0];
  for (int i = 0; i < max_group; i++)
    {
      insn = next_nonnote_nondebug_insn_bb (insn);
      if (!insn || !NONJUMP_INSN_P (insn))
        return nullptr;
      if (is_member_move (insn))
        continue;
      for (const lanes::reference &ref : lanes::find_references (insn))
        if (!ref.is_def && ref.count > 1 && ref.regno == member.regno
            && IN_RANGE (member.first, ref.first, ref.first + ref.count - 1))
          return insn;
      return nullptr;
    }
  return nullptr;
}

bool
target_fuses ()
{
  return target_hooks.macro_fusion_p && target_hooks.macro_fusion_p ();
}

bool
macro_fusion_p ()
{
  return is_fusing || target_fuses ();
}

bool
macro_fusion_pair_p (rtx_insn *previous, rtx_insn *next)
{
  rtx_insn *user = user_of_member (previous);
  if (user && (next == user || user_of_member (next) == user))
    {
      if (next == user)
        fused_users.insert (INSN_UID (user));
      return true;
    }
  return target_fuses () && target_hooks.macro_fusion_pair_p (previous, next);
}

// A member's move is no more urgent than its user, so it is not pulled early.
int
adjust_priority (rtx_insn *insn, int priority)
{
  if (rtx_insn *user = user_of_member (insn))
    if (INSN_PRIORITY_KNOWN (user))
      priority = std::min (priority, INSN_PRIORITY (user));
  return target_hooks.adjust_priority
             ? target_hooks.adjust_priority (insn, priority)
             : priority;
}

} // namespace

void
start_fusion_hooks ()
{
  if (!std::exchange (is_installed, true))
    {
      target_hooks = targetm.sched;
      targetm.sched.macro_fusion_p = macro_fusion_p;
      targetm.sched.macro_fusion_pair_p = macro_fusion_pair_p;
      targetm.sched.adjust_priority = adjust_priority;
    }
  is_fusing = true;
}

int
stop_fusion_hooks ()
{
  is_fusing = false;
  return std::exchange (fused_users, {}).size ();
}

} // namespace snug::tuples
