#include "plugin/rtl/flow-edit.h"

#include "plugin/rtl/changes.h"

#include "cfgcleanup.h"

namespace snug::rtl
{

flow_edit::flow_edit (bitmap dispatch)
    : m_dispatch (dispatch ? dispatch : m_no_dispatch),
      m_saved (dispatch != nullptr)
{
  gcc_assert (current_ir_type () == IR_RTL_CFGRTL && !current_loops
              && !crtl->bb_reorder_complete);
  free_dominance_info (CDI_DOMINATORS);
  free_dominance_info (CDI_POST_DOMINATORS);
  initialize_original_copy_tables ();
}

flow_edit::~flow_edit ()
{
  if (!m_is_kept)
    for (auto [e, old] : m_redirected)
      redirect_edge_and_branch_force (e, old);
  free_original_copy_tables ();
  delete_unreachable_blocks ();
  fixup_partitions ();
  cleanup_cfg (0);
}

basic_block
flow_edit::add_block (basic_block next, basic_block like, profile_count count)
{
  basic_block bb = create_basic_block (nullptr, nullptr,
                                       EXIT_BLOCK_PTR_FOR_FN (cfun)->prev_bb);
  BB_COPY_PARTITION (bb, like);
  bb->count = count;
  make_single_succ_edge (bb, next, EDGE_FALLTHRU);
  return m_added.emplace_back (bb);
}

basic_block
flow_edit::copy_block (basic_block bb)
{
  // Only one block can fall into the exit, so the two have to share that.
  if (edge e = find_fallthru_edge (bb->succs);
      e && e->dest->index == EXIT_BLOCK)
    split_edge (e);
  basic_block copy = duplicate_block (bb, nullptr, nullptr);
  if (!find_fallthru_edge (copy->succs))
    emit_barrier_after_bb (copy);
  return m_added.emplace_back (copy);
}

void
flow_edit::redirect (edge e, basic_block to)
{
  gcc_assert (!m_is_right && !(e->flags & EDGE_COMPLEX)
              && !find_edge (e->src, to));
  basic_block from = e->src, old = e->dest;
  basic_block jump = redirect_edge_and_branch_force (e, to);
  m_redirected.emplace_back (find_edge (jump ? jump : from, to), old);
}

void
flow_edit::append_copy (basic_block bb, rtx_insn *insn)
{
  maybe_copy_prologue_epilogue_insn (
      insn, emit_copy_of_insn_after (insn, BB_END (bb)));
}

bool
flow_edit::append_dispatch (basic_block bb, rtx_insn *insns)
{
  for (rtx_insn *insn = insns; insn; insn = NEXT_INSN (insn))
    if (!INSN_P (insn) || insn_invalid_p (insn, false))
      return false;
    else
      bitmap_set_bit (m_dispatch, INSN_UID (insn));
  rtx_insn *last = emit_insn_after_noloc (insns, BB_END (bb), bb);
  if (JUMP_P (last))
    {
      mark_jump_label (PATTERN (last), last, 0);
      edge on = single_succ_edge (bb);
      edge taken = make_edge (bb, BLOCK_FOR_INSN (JUMP_LABEL (last)), 0);
      taken->probability = taken->dest->count.probability_in (bb->count);
      if (!taken->probability.initialized_p ())
        taken->probability = profile_probability::even ();
      on->probability = taken->probability.invert ();
      update_br_prob_note (bb);
    }
  return true;
}

bool
flow_edit::check ()
{
  if (m_is_right)
    return *m_is_right;
  for (basic_block bb : m_added)
    if (edge e = find_fallthru_edge (bb->succs);
        e
        && (e->dest != bb->next_bb
            || BB_PARTITION (bb) != BB_PARTITION (e->dest)))
      force_nonfallthru (e);
  m_is_right = is_accepted (compare_paths (
      m_saved, saved_flow (m_dispatch != m_no_dispatch), m_dispatch));
  return *m_is_right;
}

bool
flow_edit::commit ()
{
  return m_is_kept = check () && may_commit ();
}

bool
flow_edit::commit (transaction &within)
{
  gcc_assert (m_is_right && *m_is_right);
  return m_is_kept = within.commit ();
}

} // namespace snug::rtl
