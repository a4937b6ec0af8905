// Makes one edit in each function whose name it knows, and tries to commit it.
// Most of the edits are wrong.

#include "plugin/rtl/changes.h"

#include "plugin/driver/option-parser.h"
#include "plugin/rtl/transaction.h"

namespace snug
{
namespace
{

using rtl::transaction;

// The Nth instruction, from 0, with a part for which TEST holds.
template <typename Test>
rtx_insn *
find (const Test &test, int n = 0)
{
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn) && rtl::has_part (PATTERN (insn), test)
        && n-- == 0)
      return insn;
  gcc_unreachable ();
}

rtx_insn *
with (rtx_code code, int n = 0)
{
  return find ([&] (const_rtx x) { return GET_CODE (x) == code; }, n);
}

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

rtx_insn *
add_after (transaction &change, rtx_insn *place, rtx to, rtx from)
{
  rtx_insn *insn = change.insert_after (
      gen_rtx_SET (copy_rtx (to), copy_rtx (from)), place, UNKNOWN_LOCATION);
  gcc_assert (insn);
  return insn;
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

using edit = void (*) (transaction &);
#define EDIT(name, ...)                                                        \
  { #name, [] ([[maybe_unused]] transaction &change) { __VA_ARGS__; } }

edit
edit_before_allocation (const std::string &function)
{
  static const std::map<std::string, edit> edits = {
    EDIT (use_before_set, change.move_after (with (XOR), with (MULT))),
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
    EDIT (add_in_other_mode,
          change.move_after (with (PLUS), setter_of ("frm"))),
    EDIT (split_fault_first, change.move_after (with (MULT), setter_of ("vl"))),
    EDIT (pass_stride, change.move_after (store (0), store (1))),
  };
  auto found = edits.find (function);
  return found == edits.end () ? nullptr : found->second;
}

edit
edit_after_allocation (const std::string &function)
{
  static const std::map<std::string, edit> edits = {
    EDIT (lose_vtype, change.remove (setter_of ("vtype", 1))),
    EDIT (lose_result, change.remove (with (XOR))),
    EDIT (read_own_clobber, read_clobbered_copy (change, with (ASM_OPERANDS))),
  };
  auto found = edits.find (function);
  return found == edits.end () ? nullptr : found->second;
}

class planting_pass : public rtl_opt_pass
{
public:
  planting_pass (const char *name, edit (*choose) (const std::string &))
      : rtl_opt_pass (
            { RTL_PASS, name, OPTGROUP_OTHER, TV_NONE, 0, 0, 0, 0, 0 }, g),
        m_choose (choose)
  {
  }

  bool gate (function *) final { return m_choose (current_function_name ()); }
  unsigned int execute (function *) final
  {
    transaction change;
    m_choose (current_function_name ()) (change);
    if (change.commit ())
      report_change (nullptr, "committed");
    return 0;
  }

private:
  edit (*m_choose) (const std::string &);
};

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
  register_pass (new planting_pass ("planted", edit_before_allocation),
                 PASS_POS_INSERT_AFTER, "asmcons", 1);
  register_pass (new planting_pass ("planted_late", edit_after_allocation),
                 PASS_POS_INSERT_AFTER, "sched2", 1);
  rtl::register_release_passes ();
  return 0;
}
