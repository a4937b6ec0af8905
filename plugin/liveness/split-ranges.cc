#include "plugin/liveness/split-ranges.h"

#include "plugin/liveness/allocator-hints.h"
#include "plugin/liveness/haifa-run.h"
#include "plugin/liveness/rereads.h"
#include "plugin/liveness/two-address.h"
#include "plugin/pass.h"
#include "sched/basic-orders.h"
#include "sched/checker.h"

#include "dce.h"

// Before GCC 14, optabs.h needs a header that is not installed for plugins.
#if BUILDING_GCC_MAJOR >= 14
#include "optabs.h"
#else
extern int have_insn_for (rtx_code, machine_mode);
#endif

namespace snug::liveness
{
namespace
{

rtx
register_of (const block_region &block, int v)
{
  return regno_reg_rtx[block.regnos[block.graph.values[v].variable]];
}

// Does the target move MODE with one plain instruction?  Scalable vectors and
// some fixed ones need a predicate or a length.
bool
has_plain_moves (machine_mode mode)
{
  if (!mode_to_bytes (mode).is_constant () || !have_insn_for (SET, mode))
    return false;
  if (!VECTOR_MODE_P (mode))
    return true;
  rtx slot = gen_frame_mem (mode, frame_pointer_rtx);
  set_mem_align (slot, GET_MODE_ALIGNMENT (mode));
  rtx_insn *store = gen_move_insn (slot, gen_reg_rtx (mode));
  return !NEXT_INSN (store) && GET_CODE (PATTERN (store)) == SET
         && REG_P (SET_SRC (PATTERN (store)));
}

// Where operations fill whole registers, a user may rely on the bits above the
// mode of REG, which a slot of that mode would lose.
bool
may_need_upper_bits (rtx reg)
{
  if (WORD_REGISTER_OPERATIONS)
    for (df_ref use = DF_REG_USE_CHAIN (REGNO (reg)); use;
         use = DF_REF_NEXT_REG (use))
      if (!DF_REF_IS_ARTIFICIAL (use) && NONDEBUG_INSN_P (DF_REF_INSN (use))
          && paradoxical_subreg_p (DF_REF_REG (use)))
        return true;
  return false;
}

// Is USE also a write?  Dataflow flags a partial write, but lists an
// auto-increment as a plain use and a definition.
bool
is_written_in_place (df_ref use)
{
  df_ref def;
  FOR_EACH_INSN_DEF (def, DF_REF_INSN (use))
    if (DF_REF_LOC (def) && DF_REF_REAL_LOC (def) == DF_REF_REAL_LOC (use))
      return true;
  return DF_REF_FLAGS_IS_SET (use, DF_REF_READ_WRITE);
}

// Queues the replacement of FROM by TO wherever INSNS only read it.  If the
// target rejects the result, nothing is lost: FROM still holds the value.
void
queue_reads (const insn_list &insns, rtx from, rtx to)
{
  df_ref use;
  for (rtx_insn *insn : insns)
    {
      if (asm_noperands (PATTERN (insn)) < 0)
        FOR_EACH_INSN_USE (use, insn)
          if (DF_REF_REGNO (use) == REGNO (from) && !is_written_in_place (use))
            validate_unshare_change (insn, DF_REF_REAL_LOC (use), to, true);
      // The rest of a fused group reads the new value.
      if (df_reg_defined (insn, from))
        break;
    }
}

// Lets node N read value V straight from MEMORY.  If that form overwrites
// another operand, that one must end here, or it would need a copy.
bool
fold_into_user (const block_region &block, int n, int v, rtx memory)
{
  auto ends_here = [&] (int other)
    {
      const sched::value &item = block.graph.values[other];
      return other != v && !item.live_out && item.users.back () == n;
    };
  const std::vector<int> &uses = block.graph.nodes[n].uses;
  rtx_insn *insn = block.members[n][0];
  if (block.members[n].size () > 1 || !NONJUMP_INSN_P (insn))
    return false;
  df_ref use = df_find_use (insn, register_of (block, v));
  if (!use || SUBREG_P (DF_REF_REG (use)))
    return false;
  queue_reads (block.members[n], register_of (block, v), memory);
  if (num_validated_changes () == 1 && verify_changes (0)
      && INSN_CODE (insn) >= 0
      && (std::any_of (uses.begin (), uses.end (), ends_here)
          || overwritten_registers (insn).empty ()))
    {
      extract_insn (insn);
      if (constrain_operands (0, get_preferred_alternatives (insn)))
        {
          confirm_change_group ();
          return true;
        }
    }
  cancel_changes (0);
  return false;
}

bool
try_to_load (rtx reg, rtx from, rtx_insn *before)
{
  rtx_insn *load
      = emit_insn_before (gen_rtx_SET (reg, copy_rtx (from)), before);
  if (!insn_invalid_p (load, false))
    return true;
  delete_insn (load);
  return false;
}

// With so few registers, nearly every value is split.
void
shrink_banks (sched::region &graph, basic_block bb)
{
  for (sched::bank &bank : graph.banks)
    {
      bank.registers = 1 + (unsigned (get_options ().stress) + bb->index) % 6;
      bank.preserved = bank.reserved = 0;
    }
}

} // namespace

range_splitter::range_splitter (register_model &registers,
                                const machine &target)
    : m_registers (registers), m_target (target)
{
}

// Stores the value of PART, and returns where it can be had from now.
rtx
range_splitter::save (const block_region &block, const sched::split &part)
{
  rtx reg = register_of (block, part.value);
  machine_mode mode = GET_MODE (reg);
  if (part.slot < 0 || !has_plain_moves (mode) || may_need_upper_bits (reg))
    return reg;
  rtx &slot = m_slots[{ part.slot, mode }];
  if (!slot)
    {
      // As in LRA: only a block may get less alignment than it asks for.
      slot = adjust_address_nv (
          assign_stack_local (BLKmode, GET_MODE_SIZE (mode),
                              spill_slot_alignment (mode)),
          mode, 0);
      set_mem_attrs_for_spill (slot);
    }
  int def = block.graph.values[part.value].def;
  rtx pattern = gen_rtx_SET (copy_rtx (slot), reg);
  rtx_insn *store = def < 0
                        ? emit_insn_before (pattern, block.members[0][0])
                        : emit_insn_after (pattern, block.members[def].back ());
  if (!insn_invalid_p (store, false))
    return slot;
  // The frame is too large for this mode's displacement.
  delete_insn (store);
  return reg;
}

void
range_splitter::emit (const block_region &block, const sched::split &part)
{
  const sched::value &item = block.graph.values[part.value];
  rtx reg = register_of (block, part.value), home = save (block, part);
  bool constant
      = block.graph.variables[item.variable].kind == sched::variable::constant;
  for (const sched::reload &step : part.reloads)
    {
      rtx from = step.rereads ? source_of_load (block.members[item.def]) : home;
      rtx_insn *next = block.members[step.place][0];
      if (part.borrowed)
        {
          if (from != reg)
            try_to_load (reg, from, next);
          continue;
        }
      // LRA reloads other variables well enough, but not constants.
      if (from == reg
          && !(constant && step.users.size () > 1 && item.width == 1
               && has_plain_moves (GET_MODE (reg))))
        continue;
      if (MEM_P (from) && step.users.size () == 1
          && fold_into_user (block, step.users[0], part.value, from))
        continue;
      rtx copy = gen_reg_rtx_and_attrs (reg);
      REG_POINTER (copy) = REG_POINTER (reg);
      if (!try_to_load (copy, from, next))
        continue;
      if (m_registers.footprint_of (REGNO (copy)).bank == 0)
        keep_in_general_registers (REGNO (copy));
      for (int user : step.users)
        {
          queue_reads (block.members[user], reg, copy);
          apply_change_group ();
        }
    }
}

void
range_splitter::visit (basic_block bb)
{
  if (!stressing () && !will_split (insns_of (bb).size (), m_target))
    return trace ("bb %d: declined to split: it is small", bb->index);
  block_region block = build_region_without_edges (bb, m_registers, m_target);
  sched::region &graph = block.graph;
  if (stressing ())
    shrink_banks (graph, bb);
  if (!std::exchange (m_knows_aliases, true))
    init_alias_analysis ();

  sched::reread_limits limits = find_reread_limits (block);
  sched::split_plan plan
      = sched::plan_splits (graph, sched::current_order (graph), limits);
  if (plan.splits.empty ())
    return trace ("bb %d: declined to split: its own values fit", bb->index);
  if (!stressing () && plan.spills.cost > plan.unsplit_cost)
    return trace ("bb %d: declined to split: it would cost %ld, against %ld",
                  bb->index, plan.spills.cost, plan.unsplit_cost);
  std::string problem = sched::check_splits (graph, plan, limits);
  if (!problem.empty ())
    return check_failed (problem.c_str ());
  if (!may_commit ())
    return;

  trace ("bb %d splits %d values: %d spills predicted", bb->index,
         static_cast<int> (plan.splits.size ()), plan.spills.instructions);
  if (long count = std::count_if (plan.splits.begin (), plan.splits.end (),
                                  std::mem_fn (&sched::split::borrowed)))
    trace ("bb %d borrows %ld registers", bb->index, count);
  for (const sched::split &part : plan.splits)
    emit (block, part);
  for (size_t v = 0; v < graph.variables.size (); v++)
    if (graph.variables[v].bank == 0 && graph.variables[v].outside_cost == 0)
      keep_in_general_registers (block.regnos[v]);
  m_values += plan.splits.size ();
  m_spills += plan.spills.instructions;
}

void
range_splitter::finish ()
{
  if (m_knows_aliases)
    end_alias_analysis ();
  if (m_values == 0)
    return;
  report_change (nullptr,
                 "liveness split %d live ranges of %s: %d spills predicted",
                 m_values, current_function_name (), m_spills);
  run_fast_dce ();
}

} // namespace snug::liveness
