// What RISC-V instructions do beyond their patterns.  The sticky flags are read
// only by volatile patterns, and vector instructions name FRM and VXRM.

#include "plugin/target/target.h"

namespace snug::target
{
namespace
{

using rtl::contact;

bool
is_register (const_rtx x, unsigned int regno)
{
  return REG_P (x) && REGNO (x) == regno;
}

bool
reads_vl (rtx_insn *insn)
{
  return recog_memoized (insn) >= 0 && get_attr_type (insn) == TYPE_RDVL;
}

bool
is_copy (const_rtx pattern, bool through_memory)
{
  auto is_place = [&] (rtx x)
    { return REG_P (rtl::strip_subreg (x)) || (through_memory && MEM_P (x)); };
  if (GET_CODE (pattern) == PARALLEL)
    pattern = XVECEXP (pattern, 0, 0);
  return GET_CODE (pattern) == SET && is_place (SET_DEST (pattern))
         && is_place (SET_SRC (pattern));
}

// Before the vsetvl pass, any vector instruction but a copy may yet get a
// vsetvli.
contact
contact_with_vl (rtx_insn *insn, attr_type type)
{
  auto is_vector = [] (const_rtx x) { return VECTOR_MODE_P (GET_MODE (x)); };
  if (type == TYPE_VLDFF || type == TYPE_VLSEGDFF)
    return contact::writes;
  if (type == TYPE_RDVL)
    return contact::reads;
  return type == TYPE_VSETVL
                 || (recog_memoized (insn) >= 0
                     && !is_copy (PATTERN (insn), false)
                     && rtl::has_part (PATTERN (insn), is_vector))
             ? contact::clobbers
             : contact::none;
}

// Scalar patterns never mention FRM, which vector intrinsics switch.
contact
contact_with_frm (rtx_insn *insn)
{
  auto is_float
      = [] (const_rtx x) { return SCALAR_FLOAT_MODE_P (GET_MODE (x)); };
  auto sets_frm = [] (const_rtx x)
    { return GET_CODE (x) == SET && is_register (SET_DEST (x), FRM_REGNUM); };
  if (rtl::has_part (PATTERN (insn), sets_frm))
    return contact::writes;
  rtx set = single_set (insn);
  return rtl::is_asm (insn)
                 || (recog_memoized (insn) >= 0
                     && !is_copy (PATTERN (insn), true)
                     && !(set && CONST_DOUBLE_P (SET_SRC (set)))
                     && rtl::has_part (PATTERN (insn), is_float))
             ? contact::reads
             : contact::none;
}

// Only whole registers can be spilled without a vsetvli.
bool
spill_sets_vl (const_rtx x)
{
  machine_mode mode = GET_MODE (x);
  return rtl::is_pseudo (x) && VECTOR_MODE_P (mode)
         && (TARGET_XTHEADVECTOR || !riscv_v_ext_vector_mode_p (mode)
             || GET_MODE_CLASS (mode) == MODE_VECTOR_BOOL
             || maybe_lt (GET_MODE_SIZE (mode), BYTES_PER_RISCV_VECTOR));
}

// May another instruction read the vector that INSN sets?
bool
has_reader (rtx_insn *insn)
{
  df_ref def;
  FOR_EACH_INSN_DEF (def, insn)
    if (unsigned int regno = DF_REF_REGNO (def); regno != VL_REGNUM)
      for (df_ref use = DF_REG_USE_CHAIN (regno); use;
           use = DF_REF_NEXT_REG (use))
        if (DF_REF_IS_ARTIFICIAL (use)
            || (DF_REF_INSN (use) != insn
                && NONDEBUG_INSN_P (DF_REF_INSN (use))))
          return true;
  return false;
}

// GCC deletes a fault-only-first load whose data is unused, even if its vl is
// read.  What that read then gets depends on the schedule.
bool
reads_lost_vl ()
{
  bool is_loaded = false;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (LABEL_P (insn))
      is_loaded = false;
    else if (!NONDEBUG_INSN_P (insn) || recog_memoized (insn) < 0)
      continue;
    else if (contact how = contact_with_vl (insn, get_attr_type (insn));
             how == contact::writes)
      is_loaded = has_reader (insn);
    else if (how == contact::reads && !std::exchange (is_loaded, false))
      return true;
  return false;
}

// Could IRA itself put the result of INSN on a source that it may not overlap?
bool
is_legal_by_luck (rtx_insn *insn)
{
  std::vector<rtl::separation> pairs = rtl::separations_in (insn);
  return std::any_of (pairs.begin (), pairs.end (),
                      [] (const rtl::separation &pair)
                        { return pair.why == rtl::rule::reserved_source; });
}

// Gives vl the value min (AVL, VLMAX), and packs vtype into three bytes: the
// ratio of SEW to LMUL, the policies, and SEW.
rtx
plain_vsetvl (rtx_insn *insn)
{
  const_rtx type = set_of (gen_rtx_REG (SImode, VTYPE_REGNUM), insn);
  const_rtx length = set_of (gen_rtx_REG (SImode, VL_REGNUM), insn);
  if (!type)
    return nullptr;
  auto field = [&] (int i) { return INTVAL (XVECEXP (SET_SRC (type), 0, i)); };
  HOST_WIDE_INT sew = field (0), lmul = field (1);
  HOST_WIDE_INT ratio = lmul < 4 ? sew >> lmul : sew << (8 - lmul);
  // A policy of "any" is written as agnostic.
  HOST_WIDE_INT policies = (field (2) != 0) | (field (3) != 0) << 1;
  std::vector<rtx> sets = { gen_rtx_SET (
      SET_DEST (type), GEN_INT (ratio | policies << 8 | sew << 16)) };
  for (int i = 0; length && i < XVECLEN (PATTERN (insn), 0) - 1; i++)
    sets.push_back (gen_rtx_SET (
        gen_raw_REG (word_mode,
                     REGNO (SET_DEST (XVECEXP (PATTERN (insn), 0, i)))),
        gen_rtx_UMIN (word_mode, XVECEXP (SET_SRC (length), 0, 0),
                      gen_rtx_UNSPEC (word_mode, gen_rtvec (1, GEN_INT (ratio)),
                                      UNSPEC_VLMAX))));
  return gen_rtx_PARALLEL (VOIDmode, gen_rtvec_v (sets.size (), sets.data ()));
}

} // namespace

void
add_hidden_effects (rtx_insn *insn, rtl::effects &hidden)
{
  if (!TARGET_VECTOR || CALL_P (insn))
    return;
  attr_type type
      = recog_memoized (insn) >= 0 ? get_attr_type (insn) : TYPE_UNKNOWN;
  // The MEM names one vector at the first element, but a stride can be
  // negative.
  hidden.exceeds_mem = type == TYPE_VLDS || type == TYPE_VSTS;
  hidden.states[rtl::rounding_mode] = contact_with_frm (insn);
  if (!reload_completed)
    hidden.states[rtl::loaded_length] = contact_with_vl (insn, type);
}

const char *
allocation_hazard ()
{
  if (!TARGET_VECTOR)
    return nullptr;
  if (DF_REG_USE_COUNT (VL_REGNUM) > 0 && rtl::has_insn (reads_vl)
      && reads_lost_vl ())
    return "it reads the vl of a load that GCC deletes";
  // LRA may spill between a fault-only-first load and the reading of its vl.
  auto has_such_pseudo = [] (rtx_insn *insn)
    { return rtl::has_part (PATTERN (insn), spill_sets_vl); };
  if (DF_REG_DEF_COUNT (VL_REGNUM) > 0 && rtl::has_insn (reads_vl)
      && rtl::has_insn (has_such_pseudo))
    return "a spill could change the vl of a fault-only-first load";
  return DF_REG_USE_COUNT (VTYPE_REGNUM) > 0 && rtl::has_insn (is_legal_by_luck)
             ? "IRA could give an instruction registers that the ISA reserves"
             : nullptr;
}

// A load or store encodes its element width, so it reads less of vtype.
rtx
plain_form (rtx_insn *insn)
{
  if (!epilogue_completed || recog_memoized (insn) < 0)
    return nullptr;
  attr_type type = get_attr_type (insn);
  if (type == TYPE_VSETVL)
    return plain_vsetvl (insn);
  bool is_load = type == TYPE_VLDE || type == TYPE_VLDS;
  if (!is_load && type != TYPE_VSTE && type != TYPE_VSTS)
    return nullptr;
  rtx pattern = copy_rtx (PATTERN (insn));
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (part, array, &pattern, NONCONST)
    if (is_register (**part, VTYPE_REGNUM))
      **part = gen_raw_REG (is_load ? HImode : QImode, VTYPE_REGNUM);
  return pattern;
}

} // namespace snug::target
