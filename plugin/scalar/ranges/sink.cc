// An operation only ever moves into a block that has one predecessor, so it
// cannot run more often than it did, however wrong GCC's counts are.

#include "plugin/scalar/ranges/sink.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/rematerializable.h"
#include "plugin/rtl/transaction.h"
#include "plugin/scalar/pressure/register-model.h"

namespace snug::ranges
{
namespace
{

// The instructions that one operation may pass.
constexpr int max_distance = 200;

struct descent
{
  rtx_insn *insn;
  rtx set;
  // The blocks that it enters.  It ends at the start of the last.
  std::vector<basic_block> path;
};

// The one successor of BB that needs the pseudo REGNO, if nothing else leads
// there.
basic_block
only_taker (basic_block bb, unsigned int regno)
{
  edge taken = nullptr;
  for (edge e : bb->succs)
    if (bitmap_bit_p (DF_LR_IN (e->dest), regno) && std::exchange (taken, e))
      return nullptr;
  return taken && single_pred_p (taken->dest) && !(taken->flags & EDGE_COMPLEX)
             ? taken->dest
             : nullptr;
}

// Can SET run after the instructions from FIRST to the end of BB?
bool
can_pass (const_rtx set, rtx_insn *first, basic_block bb, int &distance)
{
  for (rtx_insn *insn = first; insn != NEXT_INSN (BB_END (bb));
       insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn)
        && (++distance > max_distance || CALL_P (insn)
            || reg_mentioned_p (SET_DEST (set), PATTERN (insn))
            || modified_in_p (SET_SRC (set), insn)))
      return false;
  return true;
}

// Would INSN at the start of BB destroy the flags, or need a register more on
// the way there?
bool
does_harm_at (rtx_insn *insn, basic_block bb)
{
  int extended = 0;
  df_ref ref;
  FOR_EACH_INSN_USE (ref, insn)
    extended += !bitmap_bit_p (DF_LR_IN (bb), DF_REF_REGNO (ref));
  FOR_EACH_INSN_DEF (ref, insn)
    if (rtl::is_flags_register (DF_REF_REGNO (ref))
        && bitmap_bit_p (DF_LR_IN (bb), DF_REF_REGNO (ref)))
      return true;
  return extended > 1;
}

std::vector<basic_block>
path_of (rtx_insn *insn, const_rtx set)
{
  basic_block bb = BLOCK_FOR_INSN (insn);
  profile_count least = bb->count.apply_scale (3, 4);
  std::vector<basic_block> path;
  size_t best = 0;
  int distance = 0;
  for (rtx_insn *first = NEXT_INSN (insn);; first = BB_HEAD (bb))
    {
      basic_block next = only_taker (bb, REGNO (SET_DEST (set)));
      if (!next || !can_pass (set, first, bb, distance))
        break;
      path.push_back (bb = next);
      if ((bb->count < least || stressing ()) && !does_harm_at (insn, bb))
        least = bb->count, best = path.size ();
    }
  path.resize (best);
  return path;
}

std::vector<descent>
find_descents ()
{
  df_analyze ();
  std::vector<descent> found;
  // Dataflow is out of date for these.
  auto_bitmap results, inputs;
  for (rtx_insn *insn = get_last_insn (); insn; insn = PREV_INSN (insn))
    if (rtx set
        = NONDEBUG_INSN_P (insn) ? rtl::single_operation (insn) : nullptr)
      {
        unsigned int regno = REGNO (SET_DEST (set));
        auto is_sunk = [&] (const_rtx x)
          { return REG_P (x) && bitmap_bit_p (results, REGNO (x)); };
        if (bitmap_bit_p (inputs, regno) || rtl::has_part (set, is_sunk)
            || rtl::has_part (SET_SRC (set), rtl::may_be_unset))
          continue;
        if (std::vector<basic_block> path = path_of (insn, set); !path.empty ())
          {
            found.push_back ({ insn, set, std::move (path) });
            bitmap_set_bit (results, regno);
            df_ref use;
            FOR_EACH_INSN_USE (use, insn)
              bitmap_set_bit (inputs, DF_REF_REGNO (use));
          }
      }
  return found;
}

// Until the operation has run, the debugger can work its result out.
void
rebind (rtl::transaction &change, const descent &next)
{
  rtx result = SET_DEST (next.set);
  auto rebind_from = [&] (rtx_insn *first, basic_block bb)
    {
      for (rtx_insn *insn = first; insn != NEXT_INSN (BB_END (bb));
           insn = NEXT_INSN (insn))
        if (DEBUG_BIND_INSN_P (insn)
            && reg_mentioned_p (result, PATTERN (insn)))
          change.rebind (
              insn, simplify_replace_rtx (copy_rtx (change.location_of (insn)),
                                          result, SET_SRC (next.set)));
    };
  rebind_from (next.insn, BLOCK_FOR_INSN (next.insn));
  for (size_t i = 0; i + 1 < next.path.size (); i++)
    rebind_from (BB_HEAD (next.path[i]), next.path[i]);
}

} // namespace

void
sink ()
{
  if (cfun->calls_setjmp || !has_high_pressure ("sink"))
    return;
  std::vector<descent> found = find_descents ();
  if (found.empty ())
    return;
  rtl::transaction change;
  for (const descent &next : found)
    {
      rebind (change, next);
      if (!change.insert_after (copy_insn (PATTERN (next.insn)),
                                bb_note (next.path.back ()),
                                INSN_LOCATION (next.insn)))
        return report_missed (next.insn, "insn %d cannot be made again",
                              INSN_UID (next.insn));
      change.remove (next.insn);
    }
  if (change.commit ())
    report_change (nullptr, "%d operations of %s move into colder paths",
                   int (found.size ()), current_function_name ());
}

} // namespace snug::ranges
