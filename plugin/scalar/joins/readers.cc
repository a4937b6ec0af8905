// Moves the last reader of a value above an instruction that writes its result
// over that operand, which then needs no copy.  The reader's result takes the
// register that the copy had, so the pressure does not rise.

#include "plugin/rtl/transaction.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/constraints.h"
#include "plugin/rtl/rematerializable.h"
#include "plugin/scalar/joins/motion.h"
#include "plugin/scalar/joins/steps.h"

namespace snug::joins
{
namespace
{

// READER is the only instruction that needs the pseudo REGNO after WRITER.
struct late_read
{
  rtx_insn *writer, *reader;
  unsigned int regno;
};

// Is REGNO set once, by a load?  IRA may then use the memory in its place.
bool
is_loaded (unsigned int regno)
{
  df_ref def = DF_REG_DEF_CHAIN (regno);
  rtx set = DF_REG_DEF_COUNT (regno) == 1 && !DF_REF_IS_ARTIFICIAL (def)
                ? single_set (DF_REF_INSN (def))
                : nullptr;
  return set && MEM_P (SET_SRC (set));
}

bool
can_hoist (const late_read &late)
{
  return can_cross (late.reader, late.writer, late.reader)
         && is_movable (late.reader);
}

// Finds the late reads of one block after another.
class finder
{
public:
  finder () : m_last_read (max_reg_num ()) {}
  std::vector<late_read> scan (basic_block bb);

private:
  bool dies_in (rtx_insn *insn, unsigned int regno) const;
  bool saves_copy (const late_read &late) const;
  void note_reads (rtx_insn *insn);
  std::optional<late_read> late_read_at (rtx_insn *insn) const;

  // For each live pseudo, the only later instruction that needs it, if any.
  struct last_read
  {
    rtx_insn *insn = nullptr;
    int position = 0;
  };
  std::vector<last_read> m_last_read;
  // After the instruction that the scan has come to.
  mutable auto_bitmap m_live;
  int m_position = 0;
};

// Does INSN, the current one, end the life of the value in REGNO?
bool
finder::dies_in (rtx_insn *insn, unsigned int regno) const
{
  return !bitmap_bit_p (m_live, regno)
         || df_reg_defined (insn, regno_reg_rtx[regno]);
}

bool
finder::saves_copy (const late_read &late) const
{
  rtx set = single_set (late.reader), result = SET_DEST (set);
  machine_mode mode = PSEUDO_REGNO_MODE (late.regno);
  if (!MEM_P (result)
      && (!REG_P (result) || REG_P (rtl::strip_subreg (SET_SRC (set)))
          || rtl::cells_in (result) > rtl::cells_in (regno_reg_rtx[late.regno])
          || SCALAR_INT_MODE_P (GET_MODE (result)) != SCALAR_INT_MODE_P (mode)))
    return false;
  std::vector<unsigned> tied = rtl::overwritten_registers (late.writer);
  if (!std::count (tied.begin (), tied.end (), late.regno)
      || std::any_of (tied.begin (), tied.end (), [&] (unsigned int regno)
                        { return dies_in (late.writer, regno); }))
    return false;
  // The reader must not need a copy in its turn, nor lose a memory operand.
  tied = rtl::overwritten_registers (late.reader);
  bool commutes = std::count (tied.begin (), tied.end (), late.regno);
  auto is_free = [&] (unsigned int regno)
    {
      return m_last_read[regno].insn == late.reader
             && !refers_to_regno_p (regno, PATTERN (late.writer))
             && !(commutes && is_loaded (regno));
    };
  return tied.empty () || std::any_of (tied.begin (), tied.end (), is_free);
}

std::optional<late_read>
finder::late_read_at (rtx_insn *insn) const
{
  df_ref use;
  FOR_EACH_INSN_USE (use, insn)
    {
      unsigned int regno = DF_REF_REGNO (use);
      const last_read &last = m_last_read[regno];
      late_read late = { insn, last.insn, regno };
      if (!HARD_REGISTER_NUM_P (regno) && last.insn
          && m_position - last.position <= max_distance
          && !DF_REF_REG_MEM_P (use) && !dies_in (insn, regno)
          && can_hoist (late) && (stressing () || saves_copy (late)))
        return late;
    }
  return {};
}

void
finder::note_reads (rtx_insn *insn)
{
  df_ref ref;
  FOR_EACH_INSN_DEF (ref, insn)
    if (!DF_REF_FLAGS_IS_SET (ref, DF_REF_PARTIAL | DF_REF_CONDITIONAL))
      bitmap_clear_bit (m_live, DF_REF_REGNO (ref));
  FOR_EACH_INSN_USE (ref, insn)
    if (last_read &last = m_last_read[DF_REF_REGNO (ref)];
        bitmap_set_bit (m_live, DF_REF_REGNO (ref)))
      last = { insn, m_position };
    else if (last.insn != insn)
      last = {};
}

std::vector<late_read>
finder::scan (basic_block bb)
{
  std::vector<late_read> found;
  bitmap_copy (m_live, DF_LR_OUT (bb));
  m_position += max_distance;
  rtx_insn *insn;
  FOR_BB_INSNS_REVERSE (bb, insn)
    if (NONDEBUG_INSN_P (insn))
      {
        m_position++;
        std::optional<late_read> late = late_read_at (insn);
        note_reads (insn);
        if (late && room (m_live).takes (late->reader))
          found.push_back (*late);
      }
  return found;
}

} // namespace

void
hoist_readers ()
{
  df_analyze ();
  finder search;
  int count = 0;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    if (std::vector<late_read> found = search.scan (bb); !found.empty ())
      {
        rtl::transaction change ({ bb });
        int moved = 0;
        for (const late_read &late : found)
          if (can_hoist (late))
            change.move_after (late.reader, PREV_INSN (late.writer)), moved++;
        if (change.commit ())
          count += moved;
      }
  if (count > 0)
    report_change (
        nullptr, "%d readers come before their operand is overwritten", count);
}

} // namespace snug::joins
