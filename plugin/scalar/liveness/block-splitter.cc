#include "plugin/scalar/liveness/block-splitter.h"

#include "plugin/scalar/liveness/allocator-hints.h"
#include "plugin/scalar/liveness/load-remat.h"
#include "plugin/rtl/changes.h"
#include "plugin/rtl/constraints.h"
#include "sched/order/basic-orders.h"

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

// Lets node N read value V straight from MEMORY.  If that form overwrites
// another operand, that one must end here, or it would need a copy.
bool
fold_into_user (rtl::transaction &change, const block_region &block, int n,
                int v, rtx memory)
{
  auto ends_here = [&] (int other)
    {
      const sched::value &item = block.graph.values[other];
      return other != v && !item.live_out && item.users.back () == n;
    };
  const std::vector<int> &uses = block.graph.nodes[n].uses;
  rtx_insn *insn = block.members[n][0];
  if (block.members[n].size () > 1 || !NONJUMP_INSN_P (insn)
      || rtl::is_asm (insn))
    return false;
  df_ref use = df_find_use (insn, register_of (block, v));
  auto is_wanted = [&]
    {
      return num_validated_changes () == 1 && INSN_CODE (insn) >= 0
             && !rtl::effects_of (insn).is_bytewise
             && (std::any_of (uses.begin (), uses.end (), ends_here)
                 || rtl::overwritten_registers (insn).empty ())
             && rtl::fits_constraints (insn);
    };
  return use && !SUBREG_P (DF_REF_REG (use))
         && change.replace_reads (insn, register_of (block, v), memory,
                                  is_wanted);
}

// If the target rejects TO, nothing is lost: FROM still holds the value.
void
redirect (rtl::transaction &change, const insn_list &group, rtx from, rtx to)
{
  for (rtx_insn *insn : group)
    {
      if (!rtl::is_asm (insn))
        change.replace_reads (insn, from, to);
      // The rest of a fused group reads the new value.
      if (df_reg_defined (insn, from))
        break;
    }
}

// With so few registers, nearly every value is split.
void
shrink_banks (sched::region &graph, basic_block bb)
{
  constexpr int most = 6;
  for (sched::bank &bank : graph.banks)
    {
      bank.registers
          = 1 + (unsigned (get_options ().stress) + bb->index) % most;
      bank.preserved = bank.reserved = 0;
    }
}

} // namespace

block_splitter::block_splitter (register_model &registers,
                                const target::description &target)
    : m_registers (registers), m_target (target)
{
}

// Stores the value of PART, and returns where it can be had from now.
rtx
block_splitter::save (rtl::transaction &change, const block_region &block,
                      const sched::split &part)
{
  rtx reg = register_of (block, part.value);
  machine_mode mode = GET_MODE (reg);
  if (part.slot < 0 || m_guard_address.count (REGNO (reg))
      || !has_plain_moves (mode))
    return reg;
  if (rtl::carried_mode (reg) != mode)
    {
      trace ("  r%d gets no slot: it holds more bits than its mode",
             REGNO (reg));
      return reg;
    }
  rtx &slot = m_slots[{ part.slot, mode }];
  if (!slot)
    slot = change.new_slot (mode);
  int def = block.graph.values[part.value].def;
  rtx store = gen_rtx_SET (copy_rtx (slot), reg);
  rtx_insn *near = def < 0 ? block.members[0][0] : block.members[def].back ();
  // This fails if the frame is too large for the mode's displacement.
  bool is_stored
      = def < 0 ? change.insert_before (store, near, INSN_LOCATION (near))
                : change.insert_after (store, near, INSN_LOCATION (near));
  return is_stored ? slot : reg;
}

void
block_splitter::emit (rtl::transaction &change, const block_region &block,
                      const sched::split &part)
{
  const sched::value &item = block.graph.values[part.value];
  rtx reg = register_of (block, part.value),
      memory = save (change, block, part);
  bool constant
      = block.graph.variables[item.variable].kind == sched::variable::constant;
  for (const sched::reload &step : part.reloads)
    {
      rtx from = step.remats_load ? source_of_load (block.members[item.def])
                                  : memory;
      rtx_insn *next = block.members[step.place][0];
      auto load = [&] (rtx to)
        {
          return change.insert_before (gen_rtx_SET (to, copy_rtx (from)), next,
                                       INSN_LOCATION (next));
        };
      if (part.borrowed)
        {
          if (from != reg)
            load (reg);
          continue;
        }
      // LRA reloads other variables well enough, but not constants.
      if (from == reg
          && !(constant && step.users.size () > 1 && item.width == 1
               && has_plain_moves (GET_MODE (reg))))
        continue;
      if (MEM_P (from) && step.users.size () == 1
          && fold_into_user (change, block, step.users[0], part.value, from))
        continue;
      rtx copy = gen_reg_rtx_and_attrs (reg);
      REG_POINTER (copy) = REG_POINTER (reg);
      if (!load (copy))
        continue;
      if (m_registers.footprint_of (REGNO (copy)).bank == 0)
        keep_in_general_registers (REGNO (copy));
      for (int user : step.users)
        redirect (change, block.members[user], reg, copy);
    }
}

void
block_splitter::visit (basic_block bb)
{
  if (!stressing () && !will_split (insns_of (bb).size (), m_target))
    return trace ("bb %d: declined to split: it is small", bb->index);
  block_region block = build_region_without_edges (bb, m_registers, m_target);
  sched::region &graph = block.graph;
  if (stressing ())
    shrink_banks (graph, bb);
  m_oracle.prepare ();

  sched::load_remat_limits limits = find_load_remat_limits (block);
  sched::split_plan plan = sched::plan_splits (
      graph, sched::order_profile (graph, sched::current_order (graph)),
      limits);
  if (plan.splits.empty ())
    return trace ("bb %d: declined to split: its own values fit", bb->index);
  if (!stressing () && plan.spills.cost > plan.unsplit_cost)
    return trace ("bb %d: declined to split: it would cost %ld, against %ld",
                  bb->index, plan.spills.cost, plan.unsplit_cost);
  rtl::transaction change ({ bb });
  for (const sched::split &part : plan.splits)
    emit (change, block, part);
  if (!change.commit (m_oracle))
    return m_slots.clear ();

  trace ("bb %d splits %d values: %d spills predicted", bb->index,
         static_cast<int> (plan.splits.size ()), plan.spills.instructions);
  if (long count = std::count_if (plan.splits.begin (), plan.splits.end (),
                                  std::mem_fn (&sched::split::borrowed)))
    trace ("bb %d borrows %ld registers", bb->index, count);
  for (size_t v = 0; v < graph.variables.size (); v++)
    if (graph.variables[v].bank == 0 && graph.variables[v].outside_cost == 0)
      keep_in_general_registers (block.regnos[v]);
  m_values += plan.splits.size ();
}

void
block_splitter::finish ()
{
  if (m_values == 0)
    return;
  report_change (nullptr, "split %d live ranges of %s", m_values,
                 current_function_name ());
  rtl::remove_dead_code ();
}

} // namespace snug::liveness
