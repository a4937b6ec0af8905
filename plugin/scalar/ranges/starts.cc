#include "plugin/scalar/ranges/starts.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/transaction.h"

namespace snug::ranges
{
namespace
{

// A bit for each byte of the pair that REF names.
uint64_t
bytes_of (df_ref ref)
{
  rtx x = DF_REF_REG (ref);
  int size = rtl::size_in_bytes (GET_MODE (x));
  return ((uint64_t{ 1 } << size) - 1)
         << (SUBREG_P (x) ? SUBREG_BYTE (x).to_constant () : 0);
}

// The instruction that writes the first part of the pair REGNO, if one block
// writes all that it reads, and no other block names it.
rtx_insn *
start_of (unsigned int regno)
{
  basic_block bb = DF_REF_BB (DF_REG_DEF_CHAIN (regno));
  // In the order of the block, with an instruction's reads first.
  std::multimap<std::pair<int, bool>, df_ref> refs;
  for (df_ref chain : { DF_REG_DEF_CHAIN (regno), DF_REG_USE_CHAIN (regno) })
    for (df_ref ref = chain; ref; ref = DF_REF_NEXT_REG (ref))
      if (DEBUG_INSN_P (DF_REF_INSN (ref)))
        continue;
      else if (DF_REF_BB (ref) != bb
               || DF_REF_FLAGS_IS_SET (ref, DF_REF_ZERO_EXTRACT
                                                | DF_REF_STRICT_LOW_PART)
               || rtl::size_in_bytes (GET_MODE (DF_REF_REG (ref)))
                      > 2 * UNITS_PER_WORD)
        return nullptr;
      else if (DF_REF_REG_DEF_P (ref)
               || !DF_REF_FLAGS_IS_SET (ref, DF_REF_READ_WRITE))
        refs.emplace (std::pair (DF_INSN_LUID (DF_REF_INSN (ref)),
                                 DF_REF_REG_DEF_P (ref)),
                      ref);
  uint64_t written = 0;
  for (auto [place, ref] : refs)
    if (DF_REF_REG_DEF_P (ref))
      written |= bytes_of (ref);
    else if (bytes_of (ref) & ~written)
      return nullptr;
  return DF_REF_INSN (refs.begin ()->second);
}

std::vector<std::pair<rtx, rtx_insn *>>
unmarked_starts ()
{
  df_analyze ();
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    df_recompute_luids (bb);
  std::vector<std::pair<rtx, rtx_insn *>> found;
  unsigned int regno;
  bitmap_iterator iterator;
  EXECUTE_IF_SET_IN_BITMAP (DF_LR_OUT (ENTRY_BLOCK_PTR_FOR_FN (cfun)),
                            FIRST_PSEUDO_REGISTER, regno, iterator)
    if (machine_mode mode = PSEUDO_REGNO_MODE (regno);
        SCALAR_INT_MODE_P (mode) && DF_REG_DEF_COUNT (regno) > 0
        && known_eq (GET_MODE_SIZE (mode), 2 * UNITS_PER_WORD))
      if (rtx_insn *first = start_of (regno))
        found.emplace_back (regno_reg_rtx[regno], first);
  return found;
}

} // namespace

void
mark_starts ()
{
  auto starts = unmarked_starts ();
  if (starts.empty ())
    return;
  rtl::transaction change;
  for (auto [reg, first] : starts)
    change.insert_before (gen_rtx_CLOBBER (VOIDmode, reg), first,
                          INSN_LOCATION (first));
  if (change.commit ())
    report_change (nullptr, "%d register pairs of %s live in one block only",
                   int (starts.size ()), current_function_name ());
}

} // namespace snug::ranges
