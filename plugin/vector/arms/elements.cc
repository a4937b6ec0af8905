// A subreg for an element in the middle of a tuple's member names no register,
// so LRA reads it from a copy of the tuple on the stack:
//
//   ld4  {v28.4s - v31.4s}, [x0]          ld4  {v28.4s - v31.4s}, [x0]
//   sub  sp, sp, #64                =>    umov w0, v29.s[2]
//   st1  {v28.4s - v31.4s}, [sp]
//   ldr  w0, [sp, 24]

#include "plugin/vector/arms/members.h"

#include "plugin/vector/lanes/references.h"
#include "plugin/rtl/changes.h"
#include "plugin/rtl/transaction.h"

namespace snug::arms
{
namespace
{

struct element_read
{
  rtx_insn *insn;
  rtx *place;
  rtx selection;
};

// The read REF as a selection from a member, or null.
rtx
selection_for (const lanes::reference &ref)
{
  rtx x = *ref.place;
  scalar_mode element;
  HOST_WIDE_INT offset, member_size;
  if (ref.is_def || !SUBREG_P (x) || !is_a<scalar_mode> (GET_MODE (x), &element)
      || !SUBREG_BYTE (x).is_constant (&offset))
    return nullptr;
  rtx tuple = SUBREG_REG (x);
  machine_mode mode = lanes::bank::member_mode (GET_MODE (tuple));
  if (!GET_MODE_SIZE (mode).is_constant (&member_size))
    return nullptr;
  rtx member = simplify_gen_subreg (mode, tuple, GET_MODE (tuple),
                                    offset - offset % member_size);
  rtx selection = member
                      ? select_element (member, element, offset % member_size)
                      : nullptr;
  rtx probe = gen_raw_REG (element, LAST_VIRTUAL_REGISTER + 1);
  return selection && rtl::recognized (gen_rtx_SET (probe, selection))
             ? selection
             : nullptr;
}

// A read that was folded into its insn as a load may cost one more insn, so it
// stays in place if the insn accepts it.
bool
rewrite (rtl::transaction &change, const element_read &read)
{
  if (change.replace (read.insn, { { read.place, read.selection } }))
    return true;
  rtx element = gen_reg_rtx (GET_MODE (read.selection));
  return change.replace (read.insn, { { read.place, element } })
         && change.insert_before (gen_rtx_SET (element, read.selection),
                                  read.insn, INSN_LOCATION (read.insn));
}

// Rewrites those of READS that it can.  Returns whether it has committed any.
bool
rewrite_all (const std::vector<element_read> &reads)
{
  bool changed = false;
  rtl::transaction change;
  for (const element_read &read : reads)
    changed |= rewrite (change, read);
  return changed && change.commit ();
}

} // namespace

rtx
select_element (rtx vector, scalar_mode element, int offset)
{
  int size = GET_MODE_SIZE (element);
  poly_uint64 count;
  machine_mode mode;
  if (offset % size != 0
      || !multiple_p (GET_MODE_SIZE (GET_MODE (vector)), size, &count)
      || !mode_for_vector (element, count).exists (&mode)
      || !VECTOR_MODE_P (mode))
    return nullptr;
  rtx elements = lowpart_subreg (mode, vector, GET_MODE (vector));
  rtx index
      = gen_rtx_PARALLEL (VOIDmode, gen_rtvec (1, GEN_INT (offset / size)));
  return elements ? gen_rtx_VEC_SELECT (element, elements, index) : nullptr;
}

bool
extract_elements ()
{
  if (!lanes::has_tuple_pseudos ())
    return false;
  // One access that cannot be rewritten puts the tuple on the stack anyway.
  std::map<unsigned int, std::vector<element_read>> reads;
  std::set<unsigned int> on_stack;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn))
      for (const lanes::reference &ref : lanes::find_references (insn))
        if (!ref.is_simple && !ref.is_hard ()
            && lanes::is_tuple_mode (PSEUDO_REGNO_MODE (ref.regno)))
          {
            if (rtx selection = selection_for (ref))
              reads[ref.regno].push_back ({ insn, ref.place, selection });
            else
              on_stack.insert (ref.regno);
          }

  // One transaction takes them all: undoing one would move the others' places.
  std::vector<element_read> all;
  for (const auto &[regno, list] : reads)
    if (on_stack.count (regno))
      report_missed (list[0].insn,
                     "a tuple stays on the stack: part of a member is written");
    else
      all.insert (all.end (), list.begin (), list.end ());
  if (all.empty () || !rewrite_all (all))
    return false;
  for (const auto &[regno, list] : reads)
    if (!on_stack.count (regno))
      report_change (
          list[0].insn,
          "elements are read from a tuple's registers, not from the stack");
  return true;
}

} // namespace snug::arms
