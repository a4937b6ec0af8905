// LRA reuses a reloaded value only along a straight run of blocks, and not at
// all if it lives across setjmp.  GCC's later passes stop at a label.

#include "plugin/scalar/reloads/reloads.h"

#include "plugin/rtl/changes.h"
#include "plugin/scalar/reloads/dead-stores.h"
#include "plugin/scalar/reloads/held-slots.h"
#include "plugin/rtl/constraints.h"
#include "plugin/rtl/register-rules.h"
#include "plugin/rtl/transaction.h"

namespace snug::reloads
{
namespace
{

const char *
obstacle (const rtl::slot_table &slots)
{
  if (!ira_use_lra_p || !slots.is_complete ())
    return "a slot's bytes are unknown";
  if (cfun->has_nonlocal_label || cfun->can_throw_non_call_exceptions
      || crtl->calls_eh_return)
    return "any instruction may leave its block";
  return nullptr;
}

// Returns whether the slot is no longer read there.
bool
use_register (rtl::transaction &change, const held_read &read)
{
  rtx reg = gen_rtx_REG (GET_MODE (read.slot), read.regno);
  rtx pattern = PATTERN (read.insn);
  if (DEBUG_INSN_P (read.insn))
    {
      change.rebind (read.insn, simplify_replace_rtx (
                                    copy_rtx (change.location_of (read.insn)),
                                    read.slot, reg));
      return false;
    }
  if (GET_CODE (pattern) == SET && SET_SRC (pattern) == read.slot
      && rtx_equal_p (SET_DEST (pattern), reg))
    {
      change.remove (read.insn);
      return true;
    }
  if (!rtl::can_read (read.insn, read.regno))
    return false;
  rtl::replacements changes;
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (part, array, &SET_SRC (single_set (read.insn)), NONCONST)
    if (**part == read.slot)
      changes.push_back ({ *part, reg });
  return change.replace (read.insn, changes,
                         [&] { return rtl::fits_constraints (read.insn); });
}

} // namespace

void
run ()
{
  rtl::slot_table slots;
  if (slots.size () == 0)
    return;
  if (const char *why = obstacle (slots))
    return trace ("declined: %s", why);
  df_analyze ();
  std::vector<held_read> reads = find_held_reads (slots);
  auto is_real
      = [] (const held_read &read) { return NONDEBUG_INSN_P (read.insn); };
  if (std::none_of (reads.begin (), reads.end (), is_real)
      && dead_stores (slots).stores.empty ())
    return trace ("declined: every reload and store is needed");
  rtl::scoped_value known (rtl::held<rtl::slot_table>, &slots);
  rtl::transaction change;
  int reloads = 0;
  for (const held_read &read : reads)
    reloads += use_register (change, read);
  dead_stores dead (slots);
  for (rtx_insn *store : dead.stores)
    change.remove (store);
  for (rtx_insn *binding : dead.bindings)
    if (rtl::has_part (change.location_of (binding), rtl::is_spill_slot))
      change.rebind (binding, gen_rtx_UNKNOWN_VAR_LOC ());
  if (reloads == 0 && dead.stores.empty ())
    return trace ("declined: no reader of a slot can take its register");
  if (change.commit ())
    report_change (nullptr, "%d reloads and %d stores of %s were needless",
                   reloads, int (dead.stores.size ()),
                   current_function_name ());
}

} // namespace snug::reloads
