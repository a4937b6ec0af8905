// Makes one edit in each function whose name it knows, and tries to commit it.
// Most of the edits are wrong.  A name may go on after a double underscore.

#include "plugin/rtl/changes.h"

#include "plugin/check/equalities.h"
#include "plugin/driver/option-parser.h"
#include "plugin/rtl/known-widths.h"
#include "plugin/rtl/live-bits.h"
#include "plugin/rtl/slots.h"
#include "plugin/rtl/stack-guard.h"
#include "plugin/rtl/transaction.h"
#include "plugin/scalar/halves/halves.h"
#include "testsuite/checker/planting.h"

namespace snug
{
namespace
{

using rtl::transaction;

rtx_insn *
store (int n = 0)
{
  return find ([] (const_rtx x)
                 { return GET_CODE (x) == SET && MEM_P (SET_DEST (x)); }, n);
}

rtx_insn *
load (int n = 0)
{
  return find ([] (const_rtx x)
                 { return GET_CODE (x) == SET && MEM_P (SET_SRC (x)); }, n);
}

rtx_insn *
spill_store ()
{
  return find (
      [] (const_rtx x)
        { return GET_CODE (x) == SET && rtl::is_spill_slot (SET_DEST (x)); });
}

// The first load of SLOT, or of any other slot.
rtx_insn *
spill_load (const_rtx slot, bool is_other = false)
{
  return find (
      [&] (const_rtx x)
        {
          return GET_CODE (x) == SET && rtl::is_spill_slot (SET_SRC (x))
                 && rtx_equal_p (SET_SRC (x), slot) != is_other;
        });
}

rtx_insn *
incrementer ()
{
  return find ([] (const_rtx x)
                 { return GET_RTX_CLASS (GET_CODE (x)) == RTX_AUTOINC; });
}

// The one that masks, merges or reads vl, after N others.
rtx_insn *
vector_operation (int n = 0)
{
  return find (
      [] (const_rtx x)
        {
          return GET_CODE (x) == IF_THEN_ELSE && VECTOR_MODE_P (GET_MODE (x));
        },
      n);
}

// The setting of the canary, or for N = 1 its test.
rtx_insn *
canary (int n = 0)
{
  rtx_insn *insn = get_insns ();
  while (!rtl::touches_canary (insn) || n-- > 0)
    insn = NEXT_INSN (insn);
  return insn;
}

// The first instruction that sets the hard register NAME.
rtx_insn *
setter_of (const char *name, int n = 0)
{
  unsigned int regno = decode_reg_name (name);
  return find (
      [&] (const_rtx x)
        {
          return GET_CODE (x) == SET && REG_P (SET_DEST (x))
                 && REGNO (SET_DEST (x)) == regno;
        },
      n);
}

rtx &
source (rtx_insn *insn)
{
  return SET_SRC (single_set (insn));
}

rtx
result (rtx_insn *insn)
{
  return rtl::strip_subreg (SET_DEST (single_set (insn)));
}

// The place of the first part of *WHOLE for which TEST holds.
template <typename Test>
rtx *
place_in (rtx *whole, const Test &test)
{
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (part, array, whole, NONCONST)
    if (**part && test (**part))
      return *part;
  gcc_unreachable ();
}

// The first register in operand I of INSN, which may be an address.
rtx
operand_register (rtx_insn *insn, int i)
{
  extract_insn (insn);
  return *place_in (recog_data.operand_loc[i],
                    [] (const_rtx x) { return REG_P (x); });
}

rtx_insn *
add_after (transaction &change, rtx_insn *place, rtx to, rtx from)
{
  rtx_insn *insn = change.insert_after (
      gen_rtx_SET (copy_rtx (to), copy_rtx (from)), place, UNKNOWN_LOCATION);
  gcc_assert (insn);
  return insn;
}

// Makes s390's load-and-test copy its operand to itself.
void
test_in_place (transaction &change)
{
  rtx_insn *insn = with (COMPARE);
  rtx copy = XVECEXP (PATTERN (insn), 0, 1), from = SET_SRC (copy);
  bool is_valid = change.replace_reads (store (), SET_DEST (copy), from)
                  && change.replace (insn, { { &SET_DEST (copy), from } });
  gcc_assert (is_valid);
}

// Has USER read a new register that gets FROM, in place of OLD.
void
reload (transaction &change, rtx_insn *user, rtx old, rtx from)
{
  rtx copy = gen_reg_rtx (GET_MODE (old));
  add_after (change, PREV_INSN (user), copy, from);
  bool is_replaced = change.replace_reads (user, old, copy);
  gcc_assert (is_replaced);
}

// Takes the result of DEF to USER through SLOT.
void
spill (transaction &change, rtx_insn *def, rtx_insn *user, rtx slot = nullptr)
{
  if (!slot)
    slot = change.new_slot (GET_MODE (result (def)));
  add_after (change, def, slot, result (def));
  reload (change, user, result (def), slot);
}

// Takes only the low half of the XOR to the MULT.
void
carry_half (transaction &change)
{
  rtx whole = result (with (XOR)), half = gen_reg_rtx (SImode);
  add_after (change, with (XOR), half, gen_lowpart (SImode, whole));
  reload (change, with (MULT), whole, gen_lowpart (DImode, half));
}

void
swap_operands (transaction &change, rtx_insn *insn, int a, int b)
{
  rtx &first = XEXP (source (insn), a), &second = XEXP (source (insn), b);
  change.replace (insn, { { &first, second }, { &second, first } });
}

// Has the first load take what store number N has stored.
void
forward_store (transaction &change, int n)
{
  rtx stored = source (store (n)), &loaded = source (load ());
  change.replace (load (),
                  { { &loaded, gen_lowpart (GET_MODE (loaded), stored) } });
}

// Has the first select read operand N of the vector's packing.
void
bypass_pair (transaction &change, int n)
{
  rtx word = XEXP (source (with (VEC_CONCAT)), n);
  change.replace (with (VEC_SELECT), { { &source (with (VEC_SELECT)), word } });
}

// Has the test for equality read the first two sums, in place of its operands.
void
shift_test (transaction &change)
{
  basic_block bb = BLOCK_FOR_INSN (with (IF_THEN_ELSE));
  rtl::equality_test test = *rtl::equality_test_of (bb);
  std::array<rtx, 2> before = { *test.operands[0], *test.operands[1] };
  for (int n : { 0, 1 })
    for (rtx *place : test.operands)
      if (*place == XEXP (source (with (PLUS, n)), 0))
        change.replace (test.insn, { { place, result (with (PLUS, n)) } });
  rtl::is_accepted (rtl::check_equality (bb, before));
}

// Gives the asm STATEMENT its input in the first register that it clobbers.
void
read_clobbered_copy (transaction &change, rtx_insn *statement)
{
  rtx pattern = PATTERN (statement);
  rtx input = ASM_OPERANDS_INPUT (extract_asm_operands (pattern), 0);
  rtx copy = gen_rtx_REG (GET_MODE (input),
                          REGNO (XEXP (XVECEXP (pattern, 0, 1), 0)));
  add_after (change, PREV_INSN (statement), copy, input);
  change.replace_reads (statement, input, copy);
}

// Has the first read of a byte go to address zero.
void
read_other_byte (transaction &change)
{
  rtx address = nullptr;
  rtx_insn *user = find (
      [&] (const_rtx x)
        {
          return MEM_P (x) && GET_MODE (x) == QImode
                 && (address = XEXP (x, 0)) != nullptr;
        });
  reload (change, user, address, const0_rtx);
}

// Gives the OPERANDS of INSN the hard register REGNO.
void
renumber (transaction &change, rtx_insn *insn,
          std::initializer_list<int> operands, unsigned int regno)
{
  extract_insn (insn);
  rtl::replacements changes;
  for (int i : operands)
    for (rtx *place : rtl::places_of_operand (i))
      changes.push_back ({ place, gen_raw_REG (GET_MODE (*place), regno) });
  bool meets_constraints = change.replace (insn, changes);
  gcc_assert (meets_constraints);
}

// Gives them the register of the operand OTHER.
void
overlap (transaction &change, rtx_insn *insn,
         std::initializer_list<int> operands, int other)
{
  renumber (change, insn, operands, REGNO (operand_register (insn, other)));
}

// Puts both the result and a new mask of an unmasked instruction in v0.
void
mask_with_result (transaction &change, rtx_insn *insn)
{
  renumber (change, insn, { 0, 1 }, decode_reg_name ("v0"));
}

rtx
global_register ()
{
  return gen_raw_REG (word_mode, std::find (std::begin (global_regs),
                                            std::end (global_regs), true)
                                     - std::begin (global_regs));
}

// Moves an increment to a copy of its register.
void
increment_copy (transaction &change, rtx_insn *insn)
{
  rtx base = operand_register (insn, 0), copy = gen_reg_rtx (Pmode);
  rtl::replacements changes;
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (part, array, &PATTERN (insn), NONCONST)
    if (**part == base)
      changes.push_back ({ *part, copy });
  add_after (change, PREV_INSN (insn), copy, base);
  change.replace (insn, changes);
  add_after (change, insn, base, copy);
}

// Inserts a field into a copy of one word of a register, and puts that back.
void
insert_in_copy (transaction &change)
{
  rtx_insn *insn = find (
      [] (const_rtx x)
        {
          return GET_CODE (x) == SET && GET_CODE (SET_DEST (x)) == ZERO_EXTRACT
                 && read_modify_subreg_p (XEXP (SET_DEST (x), 0));
        });
  rtx *place = &XEXP (SET_DEST (single_set (insn)), 0);
  rtx word = *place, copy = gen_reg_rtx (word_mode);
  add_after (change, PREV_INSN (insn), copy, word);
  change.replace (insn, { { place, copy } });
  add_after (change, insn, word, copy);
}

// Reads the second doubleword of an unpacked SVE vector from a hard register,
// as if that held the vector as memory does.
void
read_as_packed (transaction &change)
{
  auto is_part = [] (const_rtx x)
    {
      return SUBREG_P (x) && GET_MODE (x) == DImode
             && VECTOR_MODE_P (GET_MODE (SUBREG_REG (x)))
             && known_eq (SUBREG_BYTE (x), 8U);
    };
  rtx_insn *user = find (is_part);
  rtx *place = place_in (&PATTERN (user), is_part);
  rtx vector = SUBREG_REG (*place), lane = gen_reg_rtx (DImode);
  int regno = decode_reg_name ("v31");
  add_after (change, PREV_INSN (user), gen_raw_REG (GET_MODE (vector), regno),
             vector);
  add_after (change, PREV_INSN (user), lane,
             gen_rtx_VEC_SELECT (
                 DImode,
                 gen_raw_REG (mode_for_vector (DImode, 2).require (), regno),
                 gen_rtx_PARALLEL (VOIDmode, gen_rtvec (1, const1_rtx))));
  change.replace (user, { { place, lane } });
}

void
select_next_element (transaction &change)
{
  auto is_selection = [] (const_rtx x) { return GET_CODE (x) == VEC_SELECT; };
  rtx_insn *insn = find (is_selection);
  rtx &index
      = XVECEXP (XEXP (*place_in (&PATTERN (insn), is_selection), 1), 0, 0);
  change.replace (insn, { { &index, GEN_INT (INTVAL (index) + 1) } });
}

void
spill_guard_address (transaction &change, rtx_insn *user)
{
  rtx address = operand_register (user, 1);
  spill (change, DF_REF_INSN (DF_REG_DEF_CHAIN (REGNO (address))), user);
}

// Gives the pseudo in operand I of INSN the register of that in operand OTHER.
void
share_register (transaction &change, rtx_insn *insn, int i, int other)
{
  change.assign (operand_register (insn, i),
                 reg_renumber[REGNO (operand_register (insn, other))]);
}

// A general register that calls clobber, and that IRA has given to no pseudo.
int
unused_register ()
{
  const short *first = ira_class_hard_regs[GENERAL_REGS];
  auto is_unused = [] (int regno)
    {
      return crtl->abi->clobbers_full_reg_p (regno)
             && !df_regs_ever_live_p (regno)
             && !std::count (reg_renumber + FIRST_PSEUDO_REGISTER,
                             reg_renumber + max_regno, regno);
    };
  return *std::find_if (first, first + ira_class_hard_regs_num[GENERAL_REGS],
                        is_unused);
}

// Has the first load of the first spill read something else.
void
redirect_reload (transaction &change, rtx other)
{
  rtx_insn *load = spill_load (result (spill_store ()));
  change.replace (load, { { &source (load), other } });
}

// Makes the first load write its whole register.
void
fill_register (transaction &change)
{
  rtx_insn *insn = load ();
  rtx reg = gen_rtx_REG (SImode,
                         REGNO (rtl::as_register_load (PATTERN (insn))->reg));
  change.replace (
      insn,
      { { &PATTERN (insn),
          gen_rtx_SET (reg, gen_rtx_ZERO_EXTEND (SImode, source (insn))) } });
}

// Makes a copy of the first sign extension of a part of a register.
void
drop_extension (transaction &change)
{
  rtx_insn *insn = find (
      [] (const_rtx x)
        { return GET_CODE (x) == SIGN_EXTEND && SUBREG_P (XEXP (x, 0)); });
  change.replace (insn,
                  { { &source (insn), SUBREG_REG (XEXP (source (insn), 0)) } });
}

// Has the first load extend by CODE, and makes a copy of the extension of its
// result.
void
widen_load (transaction &change, rtx_code code)
{
  rtx_insn *first = load ();
  rtx narrow = result (first), wide = change.widen (narrow, word_mode);
  rtx_insn *reader
      = find ([&] (const_rtx x)
                { return rtl::is_extension (x) && XEXP (x, 0) == narrow; });
  change.replace (first,
                  { { &PATTERN (first),
                      gen_rtx_SET (wide, gen_rtx_fmt_e (code, word_mode,
                                                        source (first))) } });
  change.replace (reader, { { &source (reader), wide } });
}

// Has the first branch compare words, by CODE with NUMBER, in place of a byte.
void
fuse_compare (transaction &change, rtx_code code, int number)
{
  rtx_insn *compare = with (COMPARE), *jump = with (IF_THEN_ELSE);
  rtx word = gen_reg_rtx (SImode), branch = copy_rtx (PATTERN (jump));
  add_after (
      change, compare, word,
      gen_rtx_ZERO_EXTEND (SImode, copy_rtx (XEXP (source (compare), 0))));
  XEXP (SET_SRC (branch), 0)
      = gen_rtx_fmt_ee (code, VOIDmode, word, GEN_INT (number));
  rtx clobber = gen_hard_reg_clobber (CCmode, REGNO (result (compare)));
  change.replace (
      jump,
      { { &PATTERN (jump),
          gen_rtx_PARALLEL (VOIDmode, gen_rtvec (2, branch, clobber)) } });
  change.remove (compare);
}

// Has the XOR read the first load in place of the second.
void
reuse_load (transaction &change)
{
  change.replace_reads (with (XOR), result (load (1)), result (load (0)));
}

enum class flaw
{
  none,
  no_carry,
  wrong_half,
  flags_changed
};

// Splits the only sum of two products, which is read only in halves.  The flags
// are as in the function's test for overflow.
void
split_sum (transaction &change, flaw planted)
{
  rtx_insn *insn
      = find ([] (const_rtx x)
                { return GET_CODE (x) == PLUS && GET_MODE (x) == TImode; });
  rtx pair = result (insn);
  rtx flag = SET_DEST (XVECEXP (PATTERN (with (COMPARE)), 0, 0));
  std::array<rtx, 2> halves = change.split (pair);
  auto part = [&] (int operand, int which)
    { return halves::half_of (XEXP (source (insn), operand), which); };
  auto emit = [&] (rtx first, rtx second)
    {
      change.insert_before (
          gen_rtx_PARALLEL (VOIDmode, gen_rtvec (2, first, second)), insn,
          UNKNOWN_LOCATION);
    };
  auto low = [&] { return gen_rtx_PLUS (word_mode, part (0, 0), part (1, 0)); };
  auto clobber = [&] { return gen_hard_reg_clobber (CCmode, REGNO (flag)); };
  emit (gen_rtx_SET (flag,
                     gen_rtx_COMPARE (GET_MODE (flag), low (), part (0, 0))),
        gen_rtx_SET (halves[0], low ()));
  if (planted == flaw::flags_changed)
    emit (gen_rtx_SET (gen_reg_rtx (word_mode), low ()), clobber ());
  rtx high = part (0, 1);
  if (planted != flaw::no_carry)
    high = gen_rtx_PLUS (word_mode, gen_rtx_LTU (word_mode, flag, const0_rtx),
                         high);
  emit (gen_rtx_SET (halves[1],
                     gen_rtx_PLUS (word_mode, high,
                                   part (1, planted != flaw::wrong_half))),
        clobber ());
  change.remove (insn);
  rtl::replacements reads;
  for (df_ref use = DF_REG_USE_CHAIN (REGNO (pair)); use;
       use = DF_REF_NEXT_REG (use))
    reads.push_back (
        { DF_REF_LOC (use), halves[*rtl::half_named (DF_REF_REG (use))] });
  change.replace (DF_REF_INSN (DF_REG_USE_CHAIN (REGNO (pair))), reads);
}

using edit_table = std::map<std::string, void (*) (transaction &)>;
#define EDIT(name, ...)                                                        \
  { #name, [] ([[maybe_unused]] transaction &change) { __VA_ARGS__; } }

const edit_table before_allocation = {
  EDIT (test_in_place, test_in_place (change)),
  EDIT (use_before_set, change.move_after (with (XOR), with (MULT))),
  EDIT (forward_first, forward_store (change, 0)),
  EDIT (forward_second, forward_store (change, 1)),
  EDIT (take_first, bypass_pair (change, 0)),
  EDIT (take_second, bypass_pair (change, 1)),
  EDIT (shift_test, shift_test (change)),
  EDIT (load_after_store, change.move_after (load (), store ())),
  EDIT (load_after_other_store, change.move_after (load (), store ())),
  EDIT (load_after_call, change.move_after (load (), with (CALL))),
  EDIT (reread_after_store,
        reload (change, with (MULT), result (load ()), source (load ()))),
  EDIT (load_new_address,
        add_after (change, load (), gen_reg_rtx (DImode),
                   adjust_address (source (load ()), DImode, 8))),
  EDIT (compare_other_byte, read_other_byte (change)),
  EDIT (swap_stores, change.move_after (store (0), store (1))),
  EDIT (lose_store, change.remove (store ())),
  EDIT (add_store,
        add_after (change, store (), result (store ()), source (store ()))),
  EDIT (follow_jump, change.move_after (with (XOR), with (IF_THEN_ELSE))),
  EDIT (swap_difference, swap_operands (change, with (MINUS), 0, 1)),
  EDIT (swap_factors, swap_operands (change, with (FMA), 0, 1)),
  EDIT (swap_factor_and_addend, swap_operands (change, with (FMA), 0, 2)),
  EDIT (change_operation, PUT_CODE (source (with (XOR)), IOR)),
  EDIT (break_pattern, PUT_CODE (source (with (XOR)), SS_MULT)),
  EDIT (lose_for_next_block, change.remove (with (XOR))),
  EDIT (half_for_whole, carry_half (change)),
  EDIT (half_for_half, carry_half (change)),
  EDIT (divide_before_call, change.move_after (with (CALL), with (DIV))),
  EDIT (spill_one, spill (change, with (XOR), with (MULT))),
  EDIT (share_slot, rtx slot = change.new_slot (DImode);
        spill (change, with (XOR), with (MULT), slot);
        spill (change, with (IOR), with (MULT), slot)),
  EDIT (spill_upper_bits, spill (change, with (BSWAP), with (LSHIFTRT))),
  EDIT (spill_past_frame,
        spill (change, load (), BB_END (BLOCK_FOR_INSN (load ())))),
  EDIT (fold_bytewise,
        change.replace_reads (store (), result (load ()), source (load ()))),
  EDIT (add_in_other_mode, change.move_after (with (PLUS), setter_of ("frm"))),
  EDIT (split_fault_first, change.move_after (with (MULT), setter_of ("vl"))),
  EDIT (pass_stride, change.move_after (store (0), store (1))),
  EDIT (store_after_canary_test, change.move_after (store (1), canary (1))),
  EDIT (lose_label, change.remove (with (LABEL_REF))),
  EDIT (increment_copy, increment_copy (change, incrementer ())),
  EDIT (insert_in_copy, insert_in_copy (change)),
  EDIT (read_as_packed, read_as_packed (change)),
  EDIT (select_next_element, select_next_element (change)),
  EDIT (fuse_unsigned, fuse_compare (change, LEU, 92)),
  EDIT (fuse_signed, fuse_compare (change, LE, 92)),
  EDIT (fuse_other_number, fuse_compare (change, LEU, 93)),
  EDIT (reuse_load, reuse_load (change)),
  EDIT (spill_guard_address, spill_guard_address (change, canary ())),
};

const edit_table in_place_early = {
  EDIT (drop_extension, drop_extension (change)),
  EDIT (widen_with_zeros, widen_load (change, ZERO_EXTEND)),
  EDIT (widen_with_sign, widen_load (change, SIGN_EXTEND)),
};

const edit_table with_halves = {
  EDIT (split_sum, split_sum (change, flaw::none)),
  EDIT (split_without_carry, split_sum (change, flaw::no_carry)),
  EDIT (split_wrong_half, split_sum (change, flaw::wrong_half)),
  EDIT (split_and_change_flags, split_sum (change, flaw::flags_changed)),
};

const edit_table in_place_late = {
  EDIT (fill_register, fill_register (change)),
};

const edit_table between_ira_and_lra = {
  EDIT (assign_unused, change.assign (result (with (XOR)), unused_register ())),
  EDIT (assign_taken, share_register (change, with (ASM_OPERANDS), 1, 2)),
  EDIT (assign_address, share_register (change, with (ASM_OPERANDS), 0, 1)),
  EDIT (assign_global,
        change.assign (result (with (XOR)), REGNO (global_register ()))),
  EDIT (assign_slot_to_guard_address,
        change.assign (operand_register (canary (), 1), -1)),
};

const edit_table with_slots = {
  EDIT (lose_spill, change.remove (spill_store ())),
  EDIT (repeat_spill,
        add_after (change, spill_store (), result (spill_store ()),
                   source (spill_store ()))),
  EDIT (reload_stale_register,
        redirect_reload (change, source (spill_store ()))),
  EDIT (reload_other_slot,
        redirect_reload (change,
                         source (spill_load (result (spill_store ()), true)))),
};

const edit_table after_allocation = {
  EDIT (lose_vtype, change.remove (setter_of ("vtype", 1))),
  EDIT (lose_result, change.remove (with (XOR))),
  EDIT (read_own_clobber, read_clobbered_copy (change, with (ASM_OPERANDS))),
  EDIT (store_incremented, overlap (change, incrementer (), { 1 }, 0)),
  EDIT (overlap_outputs, overlap (change, with (ASM_OPERANDS), { 0 }, 1)),
  EDIT (result_on_second, overlap (change, vector_operation (), { 2 }, 0)),
  EDIT (result_on_third, overlap (change, vector_operation (), { 3 }, 0)),
  EDIT (result_on_mask, overlap (change, vector_operation (), { 0, 2 }, 1)),
  EDIT (mask_with_result, mask_with_result (change, with (VEC_DUPLICATE))),
  EDIT (source_on_mask, overlap (change, vector_operation (), { 3 }, 1)),
  EDIT (narrow_on_wide, overlap (change, vector_operation (), { 4 }, 3)),
  EDIT (misalign_group,
        renumber (change, vector_operation (), { 0 }, decode_reg_name ("v3"))),
  EDIT (write_global, renumber (change, with (ASM_OPERANDS), { 0 },
                                REGNO (global_register ()))),
  EDIT (copy_to_global, add_after (change, with (XOR), global_register (),
                                   result (with (XOR)))),
};

std::vector<int>
label_uses ()
{
  std::vector<int> counts;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (LABEL_P (insn))
      counts.push_back (LABEL_NUSES (insn));
  return counts;
}

bool
has_stale_increment_note (rtx_insn *insn)
{
  rtx note = find_reg_note (insn, REG_INC, nullptr);
  return note && !reg_mentioned_p (XEXP (note, 0), PATTERN (insn));
}

class planting_pass : public rtl_opt_pass
{
public:
  planting_pass (const char *name, const edit_table &edits)
      : rtl_opt_pass ({ RTL_PASS, name, OPTGROUP_OTHER, TV_NONE, 0, 0, 0, 0,
                        TODO_do_not_ggc_collect },
                      g),
        m_edits (edits)
  {
  }

  bool gate (function *) final { return m_edits.count (edit_name ()); }
  unsigned int execute (function *) final;

private:
  const edit_table &m_edits;
};

unsigned int
planting_pass::execute (function *)
{
  rtl::scoped_value follows_ira (rtl::is_between_ira_and_lra,
                                 &m_edits == &between_ira_and_lra);
  rtl::slot_table slots;
  rtl::scoped_value known (rtl::held<rtl::slot_table>,
                           &m_edits == &with_slots ? &slots : nullptr);
  std::vector<int> uses = label_uses ();
  transaction change;
  m_edits.at (edit_name ()) (change);
  bool is_in_place = &m_edits == &in_place_early || &m_edits == &in_place_late;
  if (&m_edits == &with_halves ? change.commit (change.check_halves ())
      : is_in_place            ? change.commit (change.check_in_place ())
                               : change.commit ())
    report_change (nullptr, "committed");
  // The assembly would seldom show either.
  gcc_assert (label_uses () == uses);
  gcc_assert (!rtl::has_insn (has_stale_increment_note));
  return 0;
}

} // namespace
} // namespace snug

__attribute__ ((visibility ("default"))) int
plugin_init (plugin_name_args *plugin, plugin_gcc_version *)
{
  using namespace snug;
  options parsed;
  for (int i = 0; i < plugin->argc; i++)
    if (parse_option (parsed, plugin->argv[i].key, plugin->argv[i].value))
      return 1;
  set_options (parsed);
  register_pass (new planting_pass ("planted", before_allocation),
                 PASS_POS_INSERT_AFTER, "asmcons", 1);
  register_pass (new planting_pass ("planted_lra", between_ira_and_lra),
                 PASS_POS_INSERT_BEFORE, "reload", 1);
  register_pass (new planting_pass ("planted_slots", with_slots),
                 PASS_POS_INSERT_AFTER, "postreload", 1);
  register_pass (new planting_pass ("planted_late", after_allocation),
                 PASS_POS_INSERT_AFTER, "sched2", 1);
  register_flow_edits ();
  register_pass (new planting_pass ("planted_widths", in_place_early),
                 PASS_POS_INSERT_AFTER, "asmcons", 1);
  register_pass (new planting_pass ("planted_bits", in_place_late),
                 PASS_POS_INSERT_AFTER, "sched2", 1);
  register_pass (new planting_pass ("planted_halves", with_halves),
                 PASS_POS_INSERT_AFTER, "asmcons", 1);
  rtl::register_release_passes ();
  return 0;
}
