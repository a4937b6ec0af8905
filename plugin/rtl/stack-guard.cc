#include "plugin/rtl/stack-guard.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/rematerializable.h"
#include "plugin/rtl/transaction.h"

namespace snug::rtl
{
namespace
{

bool
is_canary (const_rtx x)
{
  return MEM_P (x) && MEM_EXPR (x) == crtl->stack_protect_guard;
}

// How one instruction that sets or tests the canary gets the guard's address.
struct guard_use
{
  explicit guard_use (rtx_insn *of);
  void add_inputs (const_rtx x);
  bool is_exposed () const;

  rtx_insn *insn;
  std::set<unsigned int> pseudos;
  // The instructions that set them, each after those of its inputs.
  insn_list definitions;
  // Could they all run again, right before INSN?
  bool is_constant = true;
};

guard_use::guard_use (rtx_insn *of) : insn (of)
{
  has_part (PATTERN (insn),
            [&] (const_rtx x)
              {
                if (MEM_P (x) && !is_canary (x))
                  add_inputs (XEXP (x, 0));
                return false;
              });
}

void
guard_use::add_inputs (const_rtx x)
{
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (part, array, x, NONCONST)
    if (const_rtx reg = *part; !is_pseudo (reg))
      is_constant &= !MEM_P (reg) && !(REG_P (reg) && !fixed_regs[REGNO (reg)]);
    else if (pseudos.insert (REGNO (reg)).second)
      {
        is_constant &= DF_REG_DEF_COUNT (REGNO (reg)) == 1;
        for (df_ref def = DF_REG_DEF_CHAIN (REGNO (reg)); def;
             def = DF_REF_NEXT_REG (def))
          {
            rtx_insn *definition = DF_REF_INSN (def);
            rtx set = single_set (definition);
            is_constant &= set == PATTERN (definition) && SET_DEST (set) == reg
                           && NONJUMP_INSN_P (definition)
                           && !side_effects_p (SET_SRC (set))
                           && can_copy (definition);
            if (set)
              add_inputs (SET_SRC (set));
            definitions.push_back (definition);
          }
      }
}

bool
guard_use::is_exposed () const
{
  rtx_insn *earlier = insn;
  for (size_t left = pseudos.size (); left > 0; left--)
    {
      earlier = prev_nonnote_nondebug_insn_bb (earlier);
      if (!std::count (definitions.begin (), definitions.end (), earlier))
        return true;
    }
  return false;
}

std::vector<guard_use>
guard_uses ()
{
  std::vector<guard_use> uses;
  if (crtl->stack_protect_guard && !reload_completed)
    for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
      if (touches_canary (insn))
        uses.emplace_back (insn);
  return uses;
}

template <typename Test>
bool
any_guard_use (const Test &test)
{
  std::vector<guard_use> uses = guard_uses ();
  return std::any_of (uses.begin (), uses.end (), test);
}

bool
rematerialize (transaction &change, const guard_use &use)
{
  std::map<unsigned int, rtx> copies;
  auto renamings = [&] (rtx *whole)
    {
      replacements changes;
      subrtx_ptr_iterator::array_type array;
      FOR_EACH_SUBRTX_PTR (part, array, whole, NONCONST)
        if (REG_P (**part) && copies.count (REGNO (**part)))
          changes.push_back ({ *part, copies[REGNO (**part)] });
      return changes;
    };
  for (rtx_insn *definition : use.definitions)
    {
      rtx set = copy_insn (PATTERN (definition));
      copies[REGNO (SET_DEST (set))] = gen_reg_rtx_and_attrs (SET_DEST (set));
      for (auto [place, value] : renamings (&set))
        *place = value;
      if (!change.insert_before (set, use.insn, INSN_LOCATION (use.insn)))
        return false;
    }
  return change.replace (use.insn, renamings (&PATTERN (use.insn)));
}

} // namespace

bool
touches_canary (const rtx_insn *insn)
{
  if (!crtl->stack_protect_guard || !NONDEBUG_INSN_P (insn))
    return false;
  // Every target hides the guard's value from GCC in an UNSPEC.
  const_rtx set = PATTERN (insn);
  if (GET_CODE (set) == PARALLEL)
    set = XVECEXP (set, 0, 0);
  return GET_CODE (set) == SET && GET_CODE (SET_SRC (set)) == UNSPEC
         && has_part (set, is_canary);
}

std::set<unsigned int>
guard_address_pseudos ()
{
  std::set<unsigned int> all;
  for (guard_use &use : guard_uses ())
    all.merge (use.pseudos);
  return all;
}

bool
guard_address_is_exposed ()
{
  return any_guard_use (std::mem_fn (&guard_use::is_exposed));
}

bool
guard_address_is_spilled ()
{
  auto reloads = [] (const rtx_insn *insn)
    { return has_part (PATTERN (insn), is_spill_slot); };
  auto gets_slot = [] (unsigned int regno)
    {
      return is_between_ira_and_lra && reg_renumber[regno] < 0
             && !ira_reg_equiv[regno].defined_p;
    };
  return any_guard_use (
      [&] (const guard_use &use)
        {
          return std::any_of (use.definitions.begin (), use.definitions.end (),
                              reloads)
                 || std::any_of (use.pseudos.begin (), use.pseudos.end (),
                                 gets_slot);
        });
}

bool
can_protect_guard_address ()
{
  return !any_guard_use ([] (const guard_use &use)
                           { return !use.is_constant; });
}

void
rematerialize_guard_address ()
{
  transaction change;
  for (const guard_use &use : guard_uses ())
    if (use.is_exposed () && !(use.is_constant && rematerialize (change, use)))
      return report_missed (use.insn,
                            "the guard's address cannot be made again");
  if (!change.commit ())
    return;
  remove_dead_code ();
  report_change (
      nullptr,
      "%s works out the address of the stack protector's guard at each use",
      current_function_name ());
}

void
protect_guard_address ()
{
  if (function_is_changed () && guard_address_is_exposed ())
    rematerialize_guard_address ();
}

} // namespace snug::rtl
