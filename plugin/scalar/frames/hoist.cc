//   call                    t = a * 12 + b
//   if (c)          =>      call
//     use a * 12 + b        if (c)
//                             use t
//
// An operand stops crossing the call once all its readers are above it, and a
// result starts to.  A minimum cut finds the best set of operations.

#include "plugin/scalar/frames/hoist.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/rematerializable.h"
#include "plugin/rtl/transaction.h"
#include "sched/ranges/min-cut.h"

namespace snug::frames
{
namespace
{

namespace costs = sched::ranges;

// The instructions below a call that may move, and those that are searched for
// further readers before the call is given up.
constexpr int max_distance = 40, max_scanned = 200;

// A variable shift may need a register that holds an argument.
bool
shifts_by_register (const_rtx x)
{
  return (GET_CODE (x) == ASHIFT || GET_CODE (x) == ASHIFTRT
          || GET_CODE (x) == LSHIFTRT || GET_CODE (x) == ROTATE)
         && !CONST_INT_P (XEXP (x, 1));
}

// The operations below one call, in blocks that only it leads to.
class choice
{
public:
  // STALE holds the pseudos whose lives have changed since dataflow ran.
  choice (rtx_insn *call, rtx_insn *first, const_bitmap stale)
      : m_call (call), m_stale (stale)
  {
    scan (BLOCK_FOR_INSN (first), first);
  }
  rtl::insn_list solve () const;

private:
  struct operand
  {
    // Indexes of operations.
    int writer = costs::none;
    std::vector<int> readers;
  };

  void scan (basic_block bb, rtx_insn *first);
  bool add_operation (rtx_insn *insn);
  int64_t cost_of_crossing (unsigned int regno) const;

  rtx_insn *m_call;
  const_bitmap m_stale;
  int m_distance = 0;
  bool m_is_below = false;
  rtl::insn_list m_operations;
  std::map<unsigned int, operand> m_operands;
  // By instructions that stay, and by the code beyond the scan.
  mutable auto_bitmap m_written, m_read;
};

bool
choice::add_operation (rtx_insn *insn)
{
  rtx set = m_is_below ? rtl::rematerializable_set (insn) : nullptr;
  auto is_unavailable = [&] (const_rtx x)
    {
      return shifts_by_register (x)
             || (rtl::is_pseudo (x)
                 && (bitmap_bit_p (m_written, REGNO (x))
                     || bitmap_bit_p (m_stale, REGNO (x))
                     || rtl::may_be_unset (x)));
    };
  if (!set || DF_REG_DEF_COUNT (REGNO (SET_DEST (set))) != 1
      || rtl::has_part (set, is_unavailable))
    return false;
  df_ref use;
  FOR_EACH_INSN_USE (use, insn)
    m_operands[DF_REF_REGNO (use)].readers.push_back (m_operations.size ());
  m_operands[REGNO (SET_DEST (set))].writer = m_operations.size ();
  m_operations.push_back (insn);
  return true;
}

void
choice::scan (basic_block bb, rtx_insn *first)
{
  for (rtx_insn *insn = first;
       insn != NEXT_INSN (BB_END (bb)) && m_distance <= max_scanned;
       insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn)
        && (++m_distance > max_distance || !add_operation (insn)))
      {
        df_ref ref;
        FOR_EACH_INSN_USE (ref, insn)
          if (m_is_below)
            bitmap_set_bit (m_read, DF_REF_REGNO (ref));
        FOR_EACH_INSN_DEF (ref, insn)
          if (!HARD_REGISTER_NUM_P (DF_REF_REGNO (ref)))
            bitmap_set_bit (m_written, DF_REF_REGNO (ref));
        m_is_below |= insn == m_call;
      }
  for (edge e : bb->succs)
    if (e->dest->index != EXIT_BLOCK && single_pred_p (e->dest)
        && !(e->flags & EDGE_COMPLEX) && m_distance < max_distance)
      scan (e->dest, BB_HEAD (e->dest));
    else
      bitmap_ior_into (m_read, DF_LR_IN (e->dest));
}

// A spill around the call, or a save if that is cheaper.
int64_t
choice::cost_of_crossing (unsigned int regno) const
{
  df_ref def = DF_REG_DEF_CHAIN (regno);
  rtx set = DF_REG_DEF_COUNT (regno) == 1 ? single_set (DF_REF_INSN (def))
                                          : nullptr;
  if (set && CONSTANT_P (SET_SRC (set)))
    return 0;
  return (costs::load_cost + costs::store_cost)
         * std::min (rtl::frequency_of (BLOCK_FOR_INSN (m_call)),
                     rtl::frequency_of (ENTRY_BLOCK_PTR_FOR_FN (cfun)));
}

// Each operation has a node for "is moved", and each operand one for "is dead
// at the call".
rtl::insn_list
choice::solve () const
{
  if (m_operations.empty () || m_distance > max_scanned)
    return {};
  int node = m_operations.size ();
  costs::min_cut cut (node + m_operands.size ());
  std::vector<int64_t> gains;
  for (rtx_insn *insn : m_operations)
    gains.push_back (
        stressing ()
            ? costs::min_cut::must
            : costs::copy_cost
                  * std::min (
                      0, rtl::frequency_of (BLOCK_FOR_INSN (insn))
                             - rtl::frequency_of (BLOCK_FOR_INSN (m_call))));
  for (const auto &[regno, about] : m_operands)
    {
      int64_t crossing = cost_of_crossing (regno);
      cut.set_gain (node, bitmap_bit_p (m_read, regno) ? 0 : crossing);
      for (int reader : about.readers)
        cut.add_arc (node, reader, costs::min_cut::never);
      if (about.writer != costs::none)
        {
          gains[about.writer] -= crossing;
          cut.add_arc (node, about.writer, costs::min_cut::never);
          for (int reader : about.readers)
            cut.add_arc (reader, about.writer, costs::min_cut::never);
        }
      node++;
    }
  for (size_t i = 0; i < gains.size (); i++)
    cut.set_gain (i, gains[i]);
  costs::budget steps (INT64_MAX);
  cut.solve (steps);
  rtl::insn_list chosen;
  for (size_t i = 0; i < gains.size (); i++)
    if (cut.is_chosen (i))
      chosen.push_back (m_operations[i]);
  return chosen;
}

// The first of the instructions that load CALL's arguments and leave the flags
// alone.  find_first_parameter_load would stop at a debug instruction.
rtx_insn *
start_of (rtx_insn *call)
{
  auto is_flags = [] (const_rtx x)
    { return REG_P (x) && rtl::is_flags_register (REGNO (x)); };
  rtx_insn *first = call;
  for (rtx_insn *insn = PREV_INSN (call); !NOTE_INSN_BASIC_BLOCK_P (insn);
       insn = PREV_INSN (insn))
    if (NONDEBUG_INSN_P (insn))
      {
        rtx set = NONJUMP_INSN_P (insn) ? single_set (insn) : nullptr;
        if (!set || !REG_P (SET_DEST (set)) || !HARD_REGISTER_P (SET_DEST (set))
            || rtl::has_part (set, is_flags))
          break;
        first = insn;
      }
  return first;
}

struct hoist
{
  rtx_insn *before;
  rtl::insn_list insns;
};

std::vector<hoist>
find_hoists ()
{
  std::vector<hoist> found;
  auto_bitmap stale;
  for (rtx_insn *call = get_insns (); call; call = NEXT_INSN (call))
    if (CALL_P (call) && !SIBLING_CALL_P (call) && !FAKE_CALL_P (call))
      if (rtl::insn_list insns = choice (call, start_of (call), stale).solve ();
          !insns.empty ())
        {
          for (rtx_insn *insn : insns)
            rtl::has_part (PATTERN (insn),
                           [&] (const_rtx x)
                             {
                               return rtl::is_pseudo (x)
                                      && (bitmap_set_bit (stale, REGNO (x)),
                                          false);
                             });
          found.push_back ({ start_of (call), std::move (insns) });
        }
  return found;
}

} // namespace

void
hoist_above_calls ()
{
  if (cfun->calls_setjmp || cfun->has_nonlocal_label || out_of_changes ())
    return;
  df_analyze ();
  std::vector<hoist> found = find_hoists ();
  if (found.empty ())
    return trace ("declined: no operation frees more than it holds");
  rtl::transaction change;
  int count = 0;
  for (const hoist &next : found)
    for (rtx_insn *insn : next.insns)
      change.move_after (insn, PREV_INSN (next.before)), count++;
  if (change.commit ())
    report_change (nullptr, "%d operations of %s move above calls", count,
                   current_function_name ());
}

} // namespace snug::frames
