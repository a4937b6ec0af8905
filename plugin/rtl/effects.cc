#include "plugin/rtl/effects.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/register-rules.h"
#include "plugin/rtl/stack-guard.h"
#include "plugin/target/target.h"

namespace snug::rtl
{
namespace
{

// Two more states stand for the memory that an instruction accesses without
// naming it: what such a load reads, and what such a store writes.  A third
// stands for the frame being there.
enum
{
  unnamed_loads = hidden_state_count,
  unnamed_stores,
  frame,
  state_count
};
using contacts = std::array<contact, state_count>;

contacts
contacts_of (rtx_insn *insn)
{
  effects hidden = effects_of (insn);
  contacts result = {};
  std::copy (hidden.states.begin (), hidden.states.end (), result.begin ());
  bool accesses = has_part (PATTERN (insn), is_exposed);
  bool stores
      = accesses
        && has_part (PATTERN (insn),
                     [] (const_rtx x)
                       {
                         return (GET_CODE (x) == SET || GET_CODE (x) == CLOBBER)
                                && has_part (XEXP (x, 0), is_exposed);
                       });
  if (hidden.orders_memory || (hidden.exceeds_mem && stores))
    result[unnamed_stores] = contact::writes;
  else if (accesses || has_part (PATTERN (insn), is_division))
    result[unnamed_stores] = contact::reads;
  if (stores)
    result[unnamed_loads] = contact::clobbers;
  else if (hidden.exceeds_mem)
    result[unnamed_loads] = contact::reads;
  if (hidden.frees_frame)
    result[frame] = contact::writes;
  else if (has_part (PATTERN (insn), [] (const_rtx x) { return MEM_P (x); }))
    result[frame] = contact::reads;
  return result;
}

bool
conflict (contact a, contact b)
{
  return a != contact::none && b != contact::none
         && (a != b || a == contact::writes);
}

// The instructions that touch one state form runs that commute within
// themselves.  Each must follow all of the run before its own.
void
order_contacts (const std::vector<std::pair<rtx_insn *, contact>> &users)
{
  constexpr size_t max_run = 64;
  auto differs = [&] (const auto &user)
    { return conflict (user.second, users[0].second); };
  if (std::none_of (users.begin (), users.end (), differs))
    return;
  insn_list previous, current;
  contact kind = contact::none;
  for (auto [insn, how] : users)
    {
      if (conflict (std::exchange (kind, how), how))
        previous = std::exchange (current, {});
      for (rtx_insn *earlier : previous)
        add_dependence (insn, earlier, REG_DEP_ANTI);
      // The rest of the run can follow INSN instead, which bounds the
      // dependences.
      if (previous.size () > max_run)
        previous = { insn };
      current.push_back (insn);
      // The scheduler does not ask about the blocks that it would cross.
      CANT_MOVE (insn) = true;
    }
}

struct scheduler_lesson
{
  static void add_dependences (rtx_insn *head, rtx_insn *tail);

  scoped_value<void (*) (rtx_insn *, rtx_insn *)> hook{
    targetm.sched.dependencies_evaluation_hook, add_dependences
  };
};

void
scheduler_lesson::add_dependences (rtx_insn *head, rtx_insn *tail)
{
  std::array<std::vector<std::pair<rtx_insn *, contact>>, state_count> users;
  for (rtx_insn *insn = head; insn != NEXT_INSN (tail); insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn))
      {
        contacts touched = contacts_of (insn);
        for (int state = 0; state < state_count; state++)
          if (touched[state] != contact::none)
            users[state].emplace_back (insn, touched[state]);
      }
  std::for_each (users.begin (), users.end (), order_contacts);
  if (auto next = held<scheduler_lesson>->hook.saved ())
    next (head, tail);
}

// As in __builtin_longjmp and a non-local goto.
bool
sets_frame_pointer (rtx_insn *insn)
{
  if (reload_completed || !NONJUMP_INSN_P (insn))
    return false;
  df_ref def;
  FOR_EACH_INSN_DEF (def, insn)
    if (DF_REF_REGNO (def) == FRAME_POINTER_REGNUM
        || (DF_REF_REGNO (def) == HARD_FRAME_POINTER_REGNUM && !is_asm (insn)))
      return true;
  return false;
}

// Does INSN change hidden state or exceed its MEMs, which haifa does not see?
bool
misleads_scheduler (rtx_insn *insn)
{
  effects hidden;
  target::add_hidden_effects (insn, hidden);
  return hidden.exceeds_mem
         || std::count (hidden.states.begin (), hidden.states.end (),
                        contact::writes);
}

} // namespace

effects
effects_of (rtx_insn *insn)
{
  effects result;
  // haifa orders these only against handlers in the same function.
  result.orders_memory = GET_CODE (PATTERN (insn)) == TRAP_IF
                         || (!CALL_P (insn) && insn_could_throw_p (insn))
                         || touches_canary (insn);
  result.replaces_frame = sets_frame_pointer (insn);
  target::add_hidden_effects (insn, result);
  return result;
}

bool
is_barrier (const rtx_insn *insn)
{
  return CALL_P (insn) || volatile_insn_p (PATTERN (insn));
}

bool
replaces_frame (rtx_insn *insn)
{
  return effects_of (insn).replaces_frame;
}

bool
is_division (const_rtx x)
{
  rtx_code code = GET_CODE (x);
  return code == DIV || code == UDIV || code == MOD || code == UMOD;
}

bool
is_exposed (const_rtx mem)
{
  return MEM_P (mem) && !MEM_READONLY_P (mem) && !is_spill_slot (mem);
}

bool
hidden_conflict (rtx_insn *a, rtx_insn *b)
{
  if (is_barrier (a) || is_barrier (b) || replaces_frame (a)
      || replaces_frame (b))
    return true;
  contacts of_a = contacts_of (a), of_b = contacts_of (b);
  return !std::equal (of_a.begin (), of_a.end (), of_b.begin (),
                      std::not_fn (conflict));
}

const char *
allocation_hazard ()
{
  if (reload_completed)
    return nullptr;
  if (crtl->calls_eh_return)
    return "it returns into another function's frame";
  if (!can_protect_guard_address ())
    return "the address of the stack protector's guard could be spilled";
  if (crtl->has_asm_statement && has_insn (reload_may_break_rules))
    return "a new spill could put an output of its asm in another's address";
  return target::allocation_hazard ();
}

void
teach_scheduler ()
{
  hold<scheduler_lesson> (until::function_end);
}

void
guard_sched1 ()
{
  if (!flag_schedule_insns || !has_insn (misleads_scheduler) || !may_commit ())
    return;
  // The hook sees one block at a time, and so no instruction that moves in.
  set_flag (flag_schedule_interblock, 0, until::after_sched1);
  report_change (nullptr, "sched1 keeps the hidden effects of %s in order",
                 current_function_name ());
}

} // namespace snug::rtl
