#include "plugin/check/equalities.h"

namespace snug::rtl
{
namespace
{

// The value of BASE, a pseudo or null, plus OFFSET.
struct sum
{
  rtx base;
  uint64_t offset;
};

// What INSN puts in all of the pseudo REG, if that is such a sum.
std::optional<sum>
sum_set_by (rtx_insn *insn, rtx reg)
{
  rtx set = multiple_sets (insn) ? nullptr : single_set (insn);
  if (!set || SET_DEST (set) != reg)
    return {};
  sum result = { SET_SRC (set), 0 };
  if (GET_CODE (result.base) == PLUS && CONST_INT_P (XEXP (result.base, 1)))
    result = { XEXP (result.base, 0), UINTVAL (XEXP (result.base, 1)) };
  return is_pseudo (result.base) ? std::optional (result) : std::nullopt;
}

// Finds by how much one pseudo exceeds another before an instruction.  It
// carries the two sums back along every path, until they have one base.
class difference_finder
{
public:
  std::optional<uint64_t> run (rtx_insn *insn, rtx now, rtx old);

private:
  using sums = std::array<sum, 2>;
  bool walk (rtx_insn *insn, basic_block bb, sums both);

  std::optional<uint64_t> m_difference;
  // What is asked of the start of each block.
  std::map<int, std::tuple<rtx, rtx, uint64_t>> m_asked;
  std::vector<std::pair<basic_block, sums>> m_open;
};

// Goes back from INSN to the start of BB.
bool
difference_finder::walk (rtx_insn *insn, basic_block bb, sums both)
{
  for (; both[0].base != both[1].base && !NOTE_INSN_BASIC_BLOCK_P (insn);
       insn = PREV_INSN (insn))
    for (sum &one : both)
      if (NONDEBUG_INSN_P (insn) && df_reg_defined (insn, one.base))
        {
          std::optional<sum> from = sum_set_by (insn, one.base);
          if (!from)
            return false;
          one = { from->base, one.offset + from->offset };
        }
  uint64_t difference = both[0].offset - both[1].offset;
  if (both[0].base == both[1].base)
    return std::exchange (m_difference, difference).value_or (difference)
           == difference;
  std::tuple question (both[0].base, both[1].base, difference);
  auto [asked, is_new] = m_asked.try_emplace (bb->index, question);
  if (is_new)
    for (edge e : bb->preds)
      m_open.emplace_back (e->src, both);
  return asked->second == question;
}

std::optional<uint64_t>
difference_finder::run (rtx_insn *insn, rtx now, rtx old)
{
  if (CONST_INT_P (now) && CONST_INT_P (old))
    return UINTVAL (now) - UINTVAL (old);
  if (!is_pseudo (now) || !is_pseudo (old) || GET_MODE (now) != GET_MODE (old)
      || !walk (PREV_INSN (insn), BLOCK_FOR_INSN (insn),
                { sum{ now, 0 }, sum{ old, 0 } }))
    return {};
  while (!m_open.empty ())
    {
      auto [bb, both] = m_open.back ();
      m_open.pop_back ();
      if (bb->index == ENTRY_BLOCK || !walk (BB_END (bb), bb, both))
        return {};
    }
  return m_difference;
}

machine_mode
mode_of (const equality_test &test)
{
  machine_mode mode = GET_MODE (*test.operands[0]);
  return mode == VOIDmode ? GET_MODE (*test.operands[1]) : mode;
}

} // namespace

std::optional<equality_test>
equality_test_of (basic_block bb)
{
  rtx_insn *insn = BB_END (bb);
  if (!JUMP_P (insn) || !any_condjump_p (insn) || !onlyjump_p (insn)
      || multiple_sets (insn))
    return {};
  rtx test = XEXP (SET_SRC (pc_set (insn)), 0);
  if (GET_CODE (test) != EQ && GET_CODE (test) != NE)
    return {};
  if (rtx flags = XEXP (test, 0);
      REG_P (flags) && GET_MODE_CLASS (GET_MODE (flags)) == MODE_CC)
    {
      do
        insn = PREV_INSN (insn);
      while (
          !NOTE_INSN_BASIC_BLOCK_P (insn)
          && !(NONDEBUG_INSN_P (insn)
               && (CALL_P (insn) || reg_mentioned_p (flags, PATTERN (insn)))));
      if (!NONJUMP_INSN_P (insn) || XEXP (test, 1) != const0_rtx
          || GET_CODE (PATTERN (insn)) != SET
          || !rtx_equal_p (SET_DEST (PATTERN (insn)), flags)
          || GET_CODE (SET_SRC (PATTERN (insn))) != COMPARE
          || find_reg_equal_equiv_note (insn))
        return {};
      test = SET_SRC (PATTERN (insn));
    }
  equality_test found = { insn, { &XEXP (test, 0), &XEXP (test, 1) } };
  machine_mode mode = mode_of (found);
  if (!SCALAR_INT_MODE_P (mode) || !HWI_COMPUTABLE_MODE_P (mode))
    return {};
  return found;
}

bool
only_jump_reads (const equality_test &test)
{
  df_ref def;
  FOR_EACH_INSN_DEF (def, test.insn)
    if (bitmap_bit_p (DF_LR_OUT (BLOCK_FOR_INSN (test.insn)),
                      DF_REF_REGNO (def)))
      return false;
  return true;
}

verdict
check_equality (basic_block bb, const std::array<rtx, 2> &before)
{
  auto wrong = [&] (const char *why) -> verdict
    {
      return { verdict::wrong,
               "block " + std::to_string (bb->index) + why,
               {} };
    };
  std::optional<equality_test> test = equality_test_of (bb);
  if (!test || !only_jump_reads (*test))
    return wrong (" does more with its operands than to test their equality");
  std::array<std::optional<uint64_t>, 2> moved;
  for (int i : { 0, 1 })
    moved[i]
        = difference_finder ().run (test->insn, *test->operands[i], before[i]);
  if (!moved[0] || !moved[1]
      || ((*moved[0] - *moved[1]) & GET_MODE_MASK (mode_of (*test))))
    return wrong (" tests operands that have not moved by the same amount");
  return {};
}

} // namespace snug::rtl
