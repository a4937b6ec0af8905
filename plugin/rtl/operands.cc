#include "plugin/rtl/operands.h"

namespace snug::rtl
{

insn_list
insns_of (basic_block bb)
{
  insn_list result;
  rtx_insn *insn;
  FOR_BB_INSNS (bb, insn)
    if (NONDEBUG_INSN_P (insn))
      result.push_back (insn);
  return result;
}

bool
is_stack_register ([[maybe_unused]] unsigned int regno)
{
#ifdef STACK_REGS
  return IN_RANGE (regno, FIRST_STACK_REG, LAST_STACK_REG);
#else
  return false;
#endif
}

bool
is_asm (const rtx_insn *insn)
{
  return INSN_CODE (insn) < 0
         && (GET_CODE (PATTERN (insn)) == ASM_INPUT
             || asm_noperands (PATTERN (insn)) >= 0);
}

bool
is_spill_slot (const_rtx x)
{
  return MEM_P (x) && MEM_EXPR (x)
         && MEM_EXPR (x) == get_spill_slot_decl (false);
}

bool
extract_operands (rtx_insn *insn)
{
  if (recog_memoized (insn) < 0 && asm_noperands (PATTERN (insn)) < 0)
    return false;
  extract_insn (insn);
  return true;
}

int
operand_at (rtx *place)
{
  for (int i = 0; i < recog_data.n_operands; i++)
    if (recog_data.operand_loc[i] == place)
      return i;
  for (int i = 0; i < recog_data.n_dups; i++)
    if (recog_data.dup_loc[i] == place)
      return recog_data.dup_num[i];
  return -1;
}

std::vector<rtx *>
places_of_operand (int i)
{
  std::vector<rtx *> places = { recog_data.operand_loc[i] };
  for (int dup = 0; dup < recog_data.n_dups; dup++)
    if (recog_data.dup_num[dup] == i)
      places.push_back (recog_data.dup_loc[dup]);
  return places;
}

rtx
only_set (const rtx_insn *insn)
{
  rtx x = PATTERN (insn);
  if (GET_CODE (x) == PARALLEL && XVECLEN (x, 0) == 2
      && GET_CODE (XVECEXP (x, 0, 1)) == CLOBBER
      && GET_MODE_CLASS (GET_MODE (XEXP (XVECEXP (x, 0, 1), 0))) == MODE_CC)
    x = XVECEXP (x, 0, 0);
  return GET_CODE (x) == SET ? x : nullptr;
}

rtx
with_plain_shift (rtx pattern, rtx notes)
{
  if (GET_CODE (pattern) != SET || GET_CODE (SET_SRC (pattern)) != UNSPEC)
    return pattern;
  for (; notes; notes = XEXP (notes, 1))
    if (rtx shift
        = REG_NOTE_KIND (notes) == REG_EQUAL ? XEXP (notes, 0) : nullptr;
        shift && GET_CODE (shift) == LSHIFTRT
        && rtx_equal_p (XEXP (shift, 0), XVECEXP (SET_SRC (pattern), 0, 0)))
      return gen_rtx_SET (SET_DEST (pattern), shift);
  return pattern;
}

std::optional<int>
half_named (const_rtx x)
{
  if (!SUBREG_P (x) || GET_MODE (SUBREG_REG (x)) != TImode
      || !SCALAR_INT_MODE_P (GET_MODE (x))
      || maybe_gt (GET_MODE_SIZE (GET_MODE (x)), UNITS_PER_WORD))
    return {};
  for (int which : { 0, 1 })
    if (known_eq (subreg_lsb (x), unsigned (which * BITS_PER_WORD)))
      return which;
  return {};
}

bool
fills_word (machine_mode mode)
{
  return SCALAR_INT_MODE_P (mode)
         && known_lt (GET_MODE_SIZE (mode),
                      GET_MODE_SIZE (WORD_REGISTER_OPERATIONS
                                         ? machine_mode (word_mode)
                                         : machine_mode (SImode)));
}

std::optional<frame_bytes>
bytes_in_frame (rtx x)
{
  poly_int64 offset;
  int64_t start, size;
  if (reload_completed || !MEM_P (x) || GET_MODE (x) == BLKmode
      || !ADDR_SPACE_GENERIC_P (MEM_ADDR_SPACE (x))
      || strip_offset (XEXP (x, 0), &offset) != frame_pointer_rtx
      || !offset.is_constant (&start)
      || !poly_int64 (GET_MODE_SIZE (GET_MODE (x))).is_constant (&size))
    return {};
  return frame_bytes{ start, size };
}

bool
writes_memory (const rtx_insn *insn)
{
  return has_part (PATTERN (insn),
                   [] (const_rtx x)
                     {
                       return (GET_CODE (x) == SET || GET_CODE (x) == CLOBBER)
                              && contains_mem_rtx_p (XEXP (x, 0));
                     });
}

machine_mode
carried_mode (rtx reg)
{
  machine_mode widest = GET_MODE (reg);
  auto widen = [&] (df_ref ref)
    {
      bool is_real
          = !DF_REF_IS_ARTIFICIAL (ref) && NONDEBUG_INSN_P (DF_REF_INSN (ref));
      machine_mode mode = GET_MODE (DF_REF_REG (ref));
      if (is_real && maybe_gt (GET_MODE_SIZE (mode), GET_MODE_SIZE (widest)))
        widest = mode;
      return is_real;
    };
  for (df_ref def = DF_REG_DEF_CHAIN (REGNO (reg)); def;
       def = DF_REF_NEXT_REG (def))
    widen (def);
  if (!fills_word (GET_MODE (reg)))
    return widest;

  // A copy hands the further bits on.
  constexpr size_t most_copies = 32;
  std::vector<unsigned int> holders = { REGNO (reg) };
  for (size_t i = 0; i < holders.size (); i++)
    for (df_ref use = DF_REG_USE_CHAIN (holders[i]); use;
         use = DF_REF_NEXT_REG (use))
      if (rtx set = widen (use) ? PATTERN (DF_REF_INSN (use)) : nullptr;
          set && GET_CODE (set) == SET && is_pseudo (SET_DEST (set))
          && REG_P (SET_SRC (set))
          && !std::count (holders.begin (), holders.end (),
                          REGNO (SET_DEST (set))))
        {
          if (holders.size () == most_copies)
            return wider_subreg_mode (widest, word_mode);
          holders.push_back (REGNO (SET_DEST (set)));
        }
  return widest;
}

rtx
new_part (rtx original, bool is_merged)
{
  rtx pseudo = gen_reg_rtx (GET_MODE (original));
  ORIGINAL_REGNO (pseudo) = ORIGINAL_REGNO (original);
  REG_USERVAR_P (pseudo) = REG_USERVAR_P (original);
  if (!is_merged)
    {
      REG_POINTER (pseudo) = REG_POINTER (original);
      REG_ATTRS (pseudo) = REG_ATTRS (original);
    }
  return pseudo;
}

} // namespace snug::rtl
