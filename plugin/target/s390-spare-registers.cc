// Position-independent code sets %r12 aside for the address of the GOT, which
// 64-bit code seldom needs.  %r13 is set aside once a constant has entered the
// literal pool, even if no instruction reads it in the end.

#include "plugin/compat.h"

#include "plugin/rtl/changes.h"
#include "plugin/target/description.h"
#include "plugin/rtl/transaction.h"
#include "plugin/scalar/pressure/register-model.h"
#include "plugin/target/s390-passes.h"

#include "ira-int.h"
#include "opts.h"

namespace snug::target
{
namespace
{

constexpr unsigned int got_regno = 12;

using predicate = bool (const_rtx);

bool
has_part (const_rtx whole, predicate is_sought)
{
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (part, array, whole, ALL)
    if (*part && is_sought (*part))
      return true;
  return false;
}

// Does IS_SOUGHT hold for any part of an instruction, or of a note from which
// IRA may take an equivalence?
bool
function_has (predicate is_sought)
{
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn))
      for (rtx whole :
           { PATTERN (insn), REG_NOTES (insn),
             CALL_P (insn) ? CALL_INSN_FUNCTION_USAGE (insn) : NULL_RTX })
        if (has_part (whole, is_sought))
          return true;
  return false;
}

// -ffixed-r12 leaves no other mark on a register that is fixed already.
bool
is_named_by_an_option (unsigned int regno)
{
  auto *options
      = static_cast<vec<cl_deferred_option> *> (common_deferred_options);
  if (options)
    for (const cl_deferred_option &option : *options)
      if ((option.opt_index == OPT_ffixed_
           || option.opt_index == OPT_fcall_used_)
          && decode_reg_name (option.arg) == int (regno))
        return true;
  return false;
}

bool
may_need_got (const_rtx x)
{
  switch (GET_CODE (x))
    {
    case REG:
      return REGNO (x) <= got_regno && got_regno < END_REGNO (x);
    case SYMBOL_REF:
      // larl cannot reach an odd address, so LRA would go through the GOT.
      return SYMBOL_FLAG_NOTALIGN2_P (x);
    // An asm may not list %r12 as clobbered, so it saves it by hand, and does
    // not expect an operand there.
    case ASM_OPERANDS:
      return *ASM_OPERANDS_TEMPLATE (x);
    case ASM_INPUT:
      // The constraints of operands have this code too, and a mode.
      return GET_MODE (x) == VOIDmode && strchr (XSTR (x, 0), '%');
    default:
      return false;
    }
}

// Why %r12 must stay as it is, or null.
const char *
obstacle_for_got_register ()
{
  if (!flag_pic)
    return "the code is not position-independent";
  if (!TARGET_64BIT || !s390_pic_data_is_text_relative || !ira_use_lra_p)
    return "this kind of code can need the GOT at any point";
  if (global_regs[got_regno] || is_named_by_an_option (got_regno))
    return "the user has reserved it";
  if (flag_split_stack || crtl->profile || crtl->calls_eh_return
      || crtl->saves_all_registers)
    return "the prologue or the epilogue is a special one";
  if (function_has (may_need_got))
    return "an instruction or an asm may use it";
  return nullptr;
}

bool
is_in_pool (const_rtx x)
{
  return SYMBOL_REF_P (x) && CONSTANT_POOL_ADDRESS_P (x);
}

bool
pool_is_unread ()
{
  return crtl->uses_const_pool
         && !rtl::held<foreseen_pool> && !function_has (is_in_pool);
}

void
free_pool_register ()
{
  // GCC sets this again if it puts another constant there.
  crtl->uses_const_pool = false;
  // The back end gives the base to the pool's addresses in debug instructions
  // too.
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (DEBUG_BIND_INSN_P (insn) && has_part (PATTERN (insn), is_in_pool))
      rtl::forget_location (insn);
}

void
set_got_register_fixed (bool is_fixed)
{
  fixed_regs[got_regno] = is_fixed;
  for (HARD_REG_SET *set : { &fixed_reg_set, &fixed_nonglobal_reg_set })
    is_fixed ? SET_HARD_REG_BIT (*set, got_regno)
             : CLEAR_HARD_REG_BIT (*set, got_regno);
  // While there is a GOT pointer, LRA spills the address of a symbol in place
  // of loading it again.
  pic_offset_table_rtx = is_fixed ? gen_raw_REG (Pmode, got_regno) : NULL_RTX;
}

void
free_got_register ()
{
  set_got_register_fixed (false);
  rtl::on_release (rtl::until::function_end,
                   [] { set_got_register_fixed (true); });

  // IRA's own tables stay untouched for the other functions.
  static auto *tables = XCNEW (target_ira);
  static auto *inner_tables = XCNEW (target_ira_int);
  // The fixed registers, if the tables were last filled for the default target.
  static std::optional<HARD_REG_SET> filled_for;
  std::optional<HARD_REG_SET> wanted;
  if (this_target_ira == &default_target_ira)
    wanted = fixed_reg_set;
  rtl::set_flag (this_target_ira, tables, rtl::until::function_end);
  rtl::set_flag (this_target_ira_int, inner_tables, rtl::until::function_end);
  if (std::exchange (filled_for, wanted) != wanted || !wanted)
    {
      ira_init ();
      inner_tables->x_ira_prohibited_mode_move_regs_initialized_p = false;
    }

  // Dataflow has had the register live everywhere.
  df_scan_alloc (nullptr);
  df_scan_blocks ();
  df_mark_solutions_dirty ();
}

} // namespace

void
free_spare_registers ()
{
  const char *obstacle = obstacle_for_got_register ();
  if (obstacle)
    trace ("%%r12 stays as it is: %s", obstacle);
  bool frees_pool = pool_is_unread ();
  if ((obstacle && !frees_pool) || !has_high_pressure ("spare-registers")
      || !may_commit ())
    return;
  if (!obstacle)
    {
      free_got_register ();
      report_change (nullptr, "%%r12 is free in %s", current_function_name ());
    }
  if (frees_pool)
    {
      free_pool_register ();
      report_change (nullptr, "%%r13 is free in %s", current_function_name ());
    }
}

} // namespace snug::target
