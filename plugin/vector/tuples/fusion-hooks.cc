// Fusion through the scheduler's hooks.  They see the code after early_ra, so a
// tuple is a pseudo or some hard registers.

#include "plugin/vector/lanes/references.h"
#include "plugin/rtl/function-state.h"
#include "plugin/vector/tuples/fusion.h"

namespace snug::tuples
{
namespace
{

// The most insns that form the tuples of one user.
constexpr int max_group = 10;

bool macro_fusion_pair_p (rtx_insn *previous, rtx_insn *next);
int adjust_priority (rtx_insn *insn, int priority);

struct fusion_hooks
{
  rtl::scoped_value<bool (*) ()> fuses{ targetm.sched.macro_fusion_p,
                                        [] { return true; } };
  rtl::scoped_value<decltype (&macro_fusion_pair_p)> pair{
    targetm.sched.macro_fusion_pair_p, macro_fusion_pair_p
  };
  rtl::scoped_value<decltype (&adjust_priority)> priority{
    targetm.sched.adjust_priority, adjust_priority
  };
  std::set<int> fused_users;
};

// Does INSN copy one register of the bank to another?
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
  if (!NONJUMP_INSN_P (insn) || !is_member_move (insn))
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

// The scheduler's hook: fuses a member's move with the next, or with its user.
bool
macro_fusion_pair_p (rtx_insn *previous, rtx_insn *next)
{
  fusion_hooks &hooks = *rtl::held<fusion_hooks>;
  // GCC 16's dep_fusion asks too.  Given these groups, its code depends on -g.
  bool is_scheduling = !startswith (current_pass->name, "dep_fusion");
  rtx_insn *user = is_scheduling ? user_of_member (previous) : nullptr;
  if (user && (next == user || user_of_member (next) == user))
    {
      if (next == user)
        hooks.fused_users.insert (INSN_UID (user));
      return true;
    }
  return hooks.fuses.saved () && hooks.fuses.saved () ()
         && hooks.pair.saved () (previous, next);
}

// A member's move is no more urgent than its user, so it is not pulled early.
int
adjust_priority (rtx_insn *insn, int priority)
{
  if (rtx_insn *user = user_of_member (insn))
    if (INSN_PRIORITY_KNOWN (user))
      priority = std::min (priority, INSN_PRIORITY (user));
  auto own = rtl::held<fusion_hooks>->priority.saved ();
  return own ? own (insn, priority) : priority;
}

} // namespace

void
start_fusion_hooks ()
{
  rtl::hold<fusion_hooks> (rtl::until::before_ira);
}

int
pairs_fused_by_hooks ()
{
  return rtl::held<fusion_hooks> ? rtl::held<fusion_hooks>->fused_users.size ()
                                 : 0;
}

} // namespace snug::tuples
