// Lets a loop's test for equality read the counter's new value, against a limit
// that is one step further.  The old value then needs no register of its own.
// Both sides wrap alike, so overflow does not matter.

#include "plugin/check/equalities.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/constraints.h"
#include "plugin/rtl/rematerializable.h"
#include "plugin/scalar/joins/steps.h"
#include "plugin/scalar/joins/webs.h"

namespace snug::joins
{
namespace
{

// The instructions between the step and the test, and before the step.
constexpr int max_distance = 40;
// Each costs a walk over its loop.
constexpr size_t max_tests = 64;

struct late_test
{
  rtl::equality_test test;
  // Which operand is the counter.
  int side;
  // The sum that gives its new value.
  rtx step;
  // Where a limit in a register gets its new value.
  basic_block entry = nullptr;

  rtx limit () const { return *test.operands[1 - side]; }
  rtx amount () const { return XEXP (SET_SRC (step), 1); }
};

bool
is_copy (rtx_insn *insn, rtx to, rtx from)
{
  rtx set = single_set (insn);
  return set && SET_DEST (set) == to && SET_SRC (set) == from;
}

// The first instruction for which TEST holds, from INSN back through its block.
template <typename Test>
rtx_insn *
search_back (rtx_insn *insn, const Test &test)
{
  for (int left = max_distance; left > 0 && !NOTE_INSN_BASIC_BLOCK_P (insn);
       insn = PREV_INSN (insn))
    if (NONDEBUG_INSN_P (insn) && (left--, test (insn)))
      return insn;
  return nullptr;
}

// Does a copy exist just because OLD outlives the STEP that INSN makes?  It is
// either before INSN, or on the way back to the loop's start.
bool
needs_copy (rtx_insn *insn, rtx step, rtx old)
{
  rtx next = SET_DEST (step), base = XEXP (SET_SRC (step), 0);
  if (base == next && base != old)
    {
      rtx_insn *copy = search_back (
          PREV_INSN (insn), [&] (rtx_insn *other)
            { return reg_set_p (old, other) || reg_set_p (base, other); });
      return copy && is_copy (copy, old, base);
    }
  if (base == old && next != old)
    for (edge e : BLOCK_FOR_INSN (insn)->succs)
      if (e->dest->index != EXIT_BLOCK
          && search_back (BB_END (e->dest), [&] (rtx_insn *other)
                            { return is_copy (other, old, next); }))
        return true;
  return false;
}

// Can GCC do without that copy by testing first?  AArch64 has such a peephole.
bool
can_test_first (rtx_insn *insn, rtx step, rtx_insn *test)
{
  return !JUMP_P (test) && !rtl::clobbers_flags (insn)
         && SET_DEST (step) == XEXP (SET_SRC (step), 0) && !stressing ();
}

// The SET that gives the successor of OLD, if only TEST reads OLD after it.
rtx
step_before (rtx_insn *test, rtx old)
{
  rtx found = nullptr;
  search_back (PREV_INSN (test),
               [&] (rtx_insn *insn)
                 {
                   rtx set = single_set (insn);
                   if (set && GET_CODE (SET_SRC (set)) == PLUS
                       && CONST_INT_P (XEXP (SET_SRC (set), 1))
                       && rtl::is_pseudo (SET_DEST (set))
                       && GET_MODE (SET_DEST (set)) == GET_MODE (old)
                       && !multiple_sets (insn) && needs_copy (insn, set, old)
                       && !can_test_first (insn, set, test)
                       && !reg_set_between_p (SET_DEST (set), insn, test))
                     found = set;
                   return found || CALL_P (insn)
                          || reg_mentioned_p (old, PATTERN (insn));
                 });
  return found;
}

std::optional<late_test>
late_test_of (basic_block bb)
{
  std::optional<rtl::equality_test> test = rtl::equality_test_of (bb);
  for (int side = 0; test && side < 2; side++)
    if (rtx old = *test->operands[side], limit = *test->operands[1 - side];
        rtl::is_pseudo (old) && old != limit
        && (rtl::is_pseudo (limit) || CONST_INT_P (limit)))
      if (rtx step = step_before (test->insn, old))
        return late_test{ *test, side, step };
  return {};
}

// Does LOOP neither set the limit of LATE nor need it, apart from the test?
// Then the new limit takes over its register.
bool
can_replace_limit (const late_test &late, const class loop *loop)
{
  unsigned int regno = REGNO (late.limit ());
  for (rtx_insn *insn : insns_with ({ regno }))
    if (insn != late.test.insn
        && flow_bb_inside_loop_p (loop, BLOCK_FOR_INSN (insn))
        && (df_reg_defined (insn, late.limit ()) || !stressing ()))
      return false;
  for (edge e : get_loop_exit_edges (loop))
    if (bitmap_bit_p (DF_LR_IN (e->dest), regno) && !stressing ())
      return false;
  return true;
}

// The one block that leads into LOOP, if a sum can go at its end.
basic_block
entry_of (const class loop *loop, rtx limit)
{
  edge entry = nullptr;
  for (edge e : loop->header->preds)
    if (!flow_bb_inside_loop_p (loop, e->src) && std::exchange (entry, e))
      return nullptr;
  if (!entry || entry->src->index == ENTRY_BLOCK)
    return nullptr;
  rtx_insn *last = BB_END (entry->src);
  return !control_flow_insn_p (last)
                 || (JUMP_P (last) && !rtl::is_asm (last)
                     && !set_of (limit, last))
             ? entry->src
             : nullptr;
}

// Returns whether shifting LATE pays.
bool
find_entry (late_test &late)
{
  basic_block bb = BLOCK_FOR_INSN (late.test.insn);
  if (bitmap_bit_p (DF_LR_OUT (bb), REGNO (*late.test.operands[late.side]))
      || !rtl::only_jump_reads (late.test))
    return false;
  if (CONST_INT_P (late.limit ()))
    return true;
  // 31-bit s390 would add to a pointer with la, which drops the top bit.
  if (POINTER_SIZE < 64 && REG_POINTER (rtl::strip_subreg (late.limit ())))
    return false;
  for (class loop *loop = bb->loop_father; loop_outer (loop) && !late.entry;
       loop = loop_outer (loop))
    if (can_replace_limit (late, loop))
      late.entry = entry_of (loop, late.limit ());
  return late.entry && (late.entry->count < bb->count || stressing ());
}

// Returns the new limit, or null.
rtx
make_limit (rtl::transaction &change, const late_test &late)
{
  machine_mode mode = GET_MODE (SET_DEST (late.step));
  rtx sum = plus_constant (mode, late.limit (), INTVAL (late.amount ()));
  if (!late.entry)
    return sum;
  // This form leaves the flags alone.
  rtx limit = gen_reg_rtx (mode), set = gen_rtx_SET (limit, sum);
  rtx_insn *last = BB_END (late.entry);
  location_t where = INSN_LOCATION (late.test.insn);
  rtl::gcc_oracle oracle;
  return (JUMP_P (last) ? change.insert_before (set, last, where)
                        : change.insert_after (set, last, where))
                 && rtl::is_accepted (change.check (oracle))
             ? limit
             : nullptr;
}

bool
shift (const late_test &late)
{
  const rtl::equality_test &test = late.test;
  basic_block bb = BLOCK_FOR_INSN (test.insn);
  rtl::transaction change ({ bb, late.entry ? late.entry : bb });
  std::array<rtx, 2> before = { *test.operands[0], *test.operands[1] };
  rtx limit = make_limit (change, late);
  if (!limit
      || !change.replace (test.insn,
                          { { test.operands[late.side], SET_DEST (late.step) },
                            { test.operands[1 - late.side], limit } },
                          [&] { return rtl::fits_constraints (test.insn); }))
    return report_missed (test.insn, "the target cannot test the next limit"),
           false;
  // The flags now differ in all but the test's answer.
  for (rtx_insn *insn = test.insn; insn != BB_END (bb); insn = NEXT_INSN (insn))
    if (DEBUG_BIND_INSN_P (insn)
        && reg_mentioned_p (SET_DEST (PATTERN (test.insn)), PATTERN (insn)))
      change.rebind (insn, gen_rtx_UNKNOWN_VAR_LOC ());
  if (!change.commit (rtl::check_equality (bb, before)))
    return false;
  report_change (test.insn, "the exit test reads the counter's new value");
  return true;
}

} // namespace

void
shift_exit_tests ()
{
  std::vector<late_test> tests;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    if (tests.size () < max_tests && optimize_bb_for_speed_p (bb))
      if (std::optional<late_test> late = late_test_of (bb))
        tests.push_back (*late);
  if (tests.empty ())
    return;
  df_analyze ();
  loop_optimizer_init (AVOID_CFG_MODIFICATIONS);
  std::vector<late_test> wanted;
  for (late_test &late : tests)
    if (find_entry (late))
      wanted.push_back (late);
    else
      trace ("insn %d stays: a register would be needed all the same",
             INSN_UID (late.test.insn));
  loop_optimizer_finalize ();
  free_dominance_info (CDI_DOMINATORS);
  if (std::count_if (wanted.begin (), wanted.end (), shift) > 0)
    rtl::remove_dead_code ();
}

} // namespace snug::joins
