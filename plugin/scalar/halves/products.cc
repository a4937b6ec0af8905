// A product needs a pair of registers only when it is made.  Where several are
// live together, this copies their halves out at once:
//
//   p:TI = a * b                    p:TI = a * b
//   ...                     =>      p0 = low (p), p1 = high (p)
//   s0 = x + low (p)                ...
//                                   s0 = x + p0
//
// It runs late, since GCC's combine would undo it.

#include "plugin/scalar/halves/halves.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/transaction.h"

namespace snug::halves
{
namespace
{

// The pair that INSN sets to a product, or null.
rtx
product_of (const rtx_insn *insn)
{
  rtx set = NONJUMP_INSN_P (insn) ? rtl::only_set (insn) : nullptr;
  return set && GET_CODE (SET_SRC (set)) == MULT
                 && rtl::is_pseudo (SET_DEST (set))
                 && GET_MODE (SET_DEST (set)) == TImode
             ? SET_DEST (set)
             : nullptr;
}

bool
is_read_in_halves (unsigned int regno)
{
  for (df_ref use = DF_REG_USE_CHAIN (regno); use; use = DF_REF_NEXT_REG (use))
    if (rtx_insn *insn = DF_REF_INSN (use);
        NONDEBUG_INSN_P (insn)
        && (!NONJUMP_INSN_P (insn) || rtl::is_asm (insn)
            || !rtl::half_named (DF_REF_REG (use))))
      return false;
  return DF_REG_DEF_COUNT (regno) == 1;
}

// The products of BB that are still live at the next one.
void
add_overlapping (basic_block bb, rtl::insn_list &found)
{
  auto_bitmap live, crossing;
  bitmap_copy (live, DF_LR_OUT (bb));
  df_simulate_initialize_backwards (bb, live);
  rtx_insn *insn;
  FOR_BB_INSNS_REVERSE (bb, insn)
    if (NONDEBUG_INSN_P (insn))
      {
        if (rtx pair = product_of (insn))
          {
            if (bitmap_bit_p (crossing, REGNO (pair))
                && is_read_in_halves (REGNO (pair)))
              found.push_back (insn);
            bitmap_copy (crossing, live);
          }
        df_simulate_one_insn_backwards (bb, insn, live);
      }
}

bool
copy_halves (rtl::transaction &change, rtx_insn *product)
{
  rtx pair = product_of (product);
  std::array<rtx, 2> words
      = { gen_reg_rtx (word_mode), gen_reg_rtx (word_mode) };
  std::array<bool, 2> is_read = {};
  // By UID.
  std::map<int, std::pair<rtx_insn *, rtl::replacements>> edits;
  for (df_ref use = DF_REG_USE_CHAIN (REGNO (pair)); use;
       use = DF_REF_NEXT_REG (use))
    if (NONDEBUG_INSN_P (DF_REF_INSN (use)))
      {
        int which = *rtl::half_named (DF_REF_REG (use));
        is_read[which] = true;
        auto &[insn, changes] = edits[DF_REF_INSN_UID (use)];
        insn = DF_REF_INSN (use);
        changes.push_back (
            { DF_REF_LOC (use), lowpart_subreg (GET_MODE (DF_REF_REG (use)),
                                                words[which], word_mode) });
      }
  for (const auto &[uid, edit] : edits)
    if (!change.replace (edit.first, edit.second))
      return false;
  for (int which : { 1, 0 })
    if (is_read[which]
        && !change.insert_after (
            gen_rtx_SET (words[which], half_of (pair, which)), product,
            INSN_LOCATION (product)))
      return false;
  return true;
}

} // namespace

void
shorten_products ()
{
  int count = 0;
  if (BITS_PER_WORD != 64
      || !rtl::has_insn ([&] (rtx_insn *insn)
                           { return product_of (insn) && ++count > 1; }))
    return;
  df_analyze ();
  rtl::insn_list products;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    add_overlapping (bb, products);
  if (products.empty ())
    return;
  rtl::transaction change;
  for (rtx_insn *insn : products)
    if (!copy_halves (change, insn))
      return report_missed (insn, "the readers of insn %d take no halves",
                            INSN_UID (insn));
  if (change.commit ())
    report_change (nullptr, "%d products of %s leave their pairs at once",
                   int (products.size ()), current_function_name ());
}

} // namespace snug::halves
