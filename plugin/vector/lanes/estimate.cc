#include "plugin/vector/lanes/estimate.h"

#include "plugin/vector/lanes/graph.h"
#include "plugin/rtl/changes.h"
#include "plugin/rtl/transaction.h"

namespace snug::lanes
{
namespace
{

// Counts the moves of one block.  The passes after IRA remove a move that
// changes nothing, and one whose target only feeds operands of the same block
// that could read its source, so neither counts.
class block_counter
{
public:
  block_counter (basic_block bb, estimate &result)
      : m_bb (bb), m_result (result)
  {
  }
  void run ();

private:
  using lane = std::pair<unsigned int, int>;
  // A copied lane whose move has not been counted yet.
  struct copied
  {
    lane source;
    int move;
    bool is_available = true;
  };

  int value_of (const lane &where);
  void count (int move);
  void scan_copy (rtx_insn *insn, const reference &to, const reference &from);
  void read (const reference &ref, bool is_fixed);
  void write (const span &ref);
  bool is_certain_move (rtx_insn *insn, const reference &to,
                        const reference &from);
  void scan (rtx_insn *insn);

  basic_block m_bb;
  estimate &m_result;
  std::map<lane, copied> m_copied;
  std::map<lane, int> m_values;
  int m_last_value = 0;
  std::vector<bool> m_counted;
};

// The number of the value in WHERE.
int
block_counter::value_of (const lane &where)
{
  return m_values.try_emplace (where, ++m_last_value).first->second;
}

// Counts MOVE, unless it has been counted.
void
block_counter::count (int move)
{
  if (!m_counted[move])
    m_result.blocks[m_bb->index].add_moves (1, m_bb);
  m_counted[move] = true;
}

// Counts the copies that REF reads if their source is gone, or if IS_FIXED says
// that the operand could not take that instead.
void
block_counter::read (const reference &ref, bool is_fixed)
{
  for (int i = 0; i < ref.count; i++)
    if (auto found = m_copied.find ({ ref.regno, ref.first + i });
        found != m_copied.end () && (is_fixed || !found->second.is_available))
      count (found->second.move);
}

// Forgets what was in REF.
void
block_counter::write (const span &ref)
{
  for (int i = 0; i < ref.count; i++)
    {
      m_copied.erase ({ ref.regno, ref.first + i });
      m_values.erase ({ ref.regno, ref.first + i });
    }
  for (auto next = m_copied.begin (); next != m_copied.end ();)
    {
      auto [regno, index] = next->second.source;
      if (regno == ref.regno
          && IN_RANGE (index, ref.first, ref.first + ref.count - 1))
        next->second.is_available = false;
      next = m_counted[next->second.move] ? m_copied.erase (next)
                                          : std::next (next);
    }
}

// IRA sees no lanes: it shares registers only between whole pseudos that are
// not live together, and only aligns their first lanes.
bool
block_counter::is_certain_move (rtx_insn *insn, const reference &to,
                                const reference &from)
{
  if (to.regno == from.regno)
    return to.first != from.first;
  if (to.is_hard () || from.is_hard ())
    return false;
  auto is_tuple = [] (const reference &ref)
    { return is_tuple_mode (PSEUDO_REGNO_MODE (ref.regno)); };
  return (is_tuple (to) || is_tuple (from))
         && (to.first != from.first
             || !find_regno_note (insn, REG_DEAD, from.regno));
}

// Records the copy INSN.  Its move counts only once something needs it.
void
block_counter::scan_copy (rtx_insn *insn, const reference &to,
                          const reference &from)
{
  int member_lanes = lane_count (bank::member_mode (GET_MODE (*to.place)));
  bool is_move = is_certain_move (insn, to, from);
  read (from, false);
  for (int i = 0; i < to.count; i++)
    {
      if (i % member_lanes == 0)
        m_counted.push_back (!is_move);
      lane target (to.regno, to.first + i), source (from.regno, from.first + i);
      int value = value_of (source);
      if (value_of (target) == value)
        continue;
      write ({ to.regno, to.first + i, 1 });
      m_values[target] = value;
      m_copied[target] = { source, static_cast<int> (m_counted.size ()) - 1 };
    }
}

// Counts the moves that INSN needs, and notes what it writes.
void
block_counter::scan (rtx_insn *insn)
{
  std::vector<reference> references = find_references (insn);
  bool is_allocated = !references.empty ();
  for (const reference &ref : references)
    if (!ref.is_hard ())
      {
        is_allocated = false;
        m_result.is_lower_bound
            |= is_tuple_mode (PSEUDO_REGNO_MODE (ref.regno));
      }
    else if (ref.is_def && !CALL_P (insn))
      m_result.saved |= ((uint64_t (1) << ref.count) - 1) << ref.first;

  if (copy_set (insn, references))
    return scan_copy (insn, references[0], references[1]);

  rtx_code code = GET_CODE (PATTERN (insn));
  if (code == SET && references.size () == 1 && references[0].is_def
      && CONSTANT_P (SET_SRC (PATTERN (insn))))
    m_result.blocks[m_bb->index] += { 0, 0, 0, 1, move_weight (m_bb) };
  bool is_special = CALL_P (insn) || code == USE || code == CLOBBER;
  if (is_allocated && !is_special)
    m_result.blocks[m_bb->index].add_moves (hidden_moves (insn).value_or (0),
                                            m_bb);
  for (const reference &ref : references)
    if (!ref.is_def)
      {
        auto is_overwritten = [&] (const reference &def)
          {
            return def.is_def && def.regno == ref.regno
                   && def.first == ref.first;
          };
        read (ref, is_special || is_tuple_mode (GET_MODE (*ref.place))
                       || bank::is_strided (insn)
                       || std::any_of (references.begin (), references.end (),
                                       is_overwritten));
      }
  for (const reference &ref : references)
    if (ref.is_def)
      write (ref);
}

// Adds the block's moves and constants to the result.
void
block_counter::run ()
{
  rtx_insn *insn;
  FOR_BB_INSNS (m_bb, insn)
    if (NONDEBUG_INSN_P (insn))
      scan (insn);
  for (const auto &[target, info] : m_copied)
    {
      auto [regno, index] = target;
      if (regno == span::hard_lanes)
        regno = bank::first_regno () + index;
      if (bitmap_bit_p (df_get_live_out (m_bb), regno))
        count (info.move);
    }
}

// The estimate for the RTL as it stands.  Adds notes to it.
estimate
count_moves ()
{
  df_note_add_problem ();
  df_analyze ();
  df_remove_problem (df_note);
  estimate result;
  result.blocks.resize (last_basic_block_for_fn (cfun));
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    {
      block_counter (bb, result).run ();
      result.total += result.blocks[bb->index];
    }
  result.saved &= callee_saved ();
  result.total.saves = popcount_hwi (result.saved);
  return result;
}

} // namespace

void
cost::add_moves (int count, basic_block bb)
{
  moves += count;
  weight += count * move_weight (bb);
}

void
cost::operator+= (const cost &other)
{
  moves += other.moves;
  weight += other.weight;
  saves += other.saves;
  constants += other.constants;
  constant_weight += other.constant_weight;
}

// Registers are saved and restored in pairs.
int64_t
cost::weighted () const
{
  return weight + constant_weight
         + ROUND_UP (saves, 2) * move_weight (ENTRY_BLOCK_PTR_FOR_FN (cfun));
}

bool
cost::beats (const cost &other) const
{
  int extra_saves = ROUND_UP (saves, 2) - ROUND_UP (other.saves, 2);
  return moves + constants + std::max (extra_saves, 0)
             <= other.moves + other.constants
         && weighted () < other.weighted ();
}

estimate
estimate_moves ()
{
  rtl::verdict check;
  {
    rtl::transaction trial;
    rtl::gcc_oracle oracle;
    trial.run_pass (bank::run_early_allocator);
    check = trial.check (oracle);
    if (check.kind == rtl::verdict::right && !rtl::has_insn (clobbers_input))
      return count_moves ();
  }
  trace ("  the early allocator fails its check: %s",
         check.reason.empty () ? "an early output overlaps an input"
                               : check.reason.c_str ());
  // Counting adds notes.
  rtl::transaction notes;
  estimate result = count_moves ();
  result.early_allocator_fails = true;
  result.is_unchecked = check.kind == rtl::verdict::unknown;
  return result;
}

} // namespace snug::lanes
