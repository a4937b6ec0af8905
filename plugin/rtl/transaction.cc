#include "plugin/rtl/transaction.h"

#include "plugin/check/assignment.h"
#include "plugin/rtl/changes.h"
#include "plugin/rtl/constraints.h"
#include "plugin/rtl/markers.h"
#include "plugin/rtl/stack-guard.h"

#include "dce.h"

namespace snug::rtl
{
namespace
{

std::vector<basic_block>
analyzed_blocks ()
{
  df_analyze ();
  std::vector<basic_block> blocks;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    blocks.push_back (bb);
  return blocks;
}

bool
branches_on_flags (const rtx_insn *insn)
{
  if (!JUMP_P (insn) || !any_condjump_p (insn))
    return false;
  rtx test = XEXP (SET_SRC (pc_set (insn)), 0);
  return COMPARISON_P (test) && GET_CODE (PATTERN (insn)) == SET
         && GET_MODE_CLASS (GET_MODE (XEXP (test, 0))) == MODE_CC;
}

// Would split1 have replaced INSN, which has no assembly of its own?  Such a
// split may need new pseudos.
bool
has_missed_split (rtx_insn *insn, const insn_data_d &pattern)
{
  return (cfun->curr_properties & PROP_rtl_split_insns) && !reload_completed
         && pattern.output_format == INSN_OUTPUT_FORMAT_SINGLE
         && strcmp (pattern.output.single, "#") == 0
         && split_insns (PATTERN (insn), insn);
}

// Any other pattern without constraints is there to be split, and it is too
// late for that.
bool
can_be_allocated (rtx_insn *insn)
{
  if (INSN_CODE (insn) < 0 || branches_on_flags (insn))
    return true;
  const insn_data_d &pattern = insn_data[INSN_CODE (insn)];
  return (pattern.n_operands == 0 || pattern.n_alternatives > 0)
         && !has_missed_split (insn, pattern);
}

// Ends the group of changes to INSN that GCC has queued.
bool
finish_group (rtx_insn *insn, int old_code,
              const std::function<bool ()> &is_wanted)
{
  auto as_for_lra = accept_former_scratches ();
  if (num_validated_changes () > 0 && verify_changes (0)
      && (INSN_CODE (insn) == old_code || can_be_allocated (insn))
      && (!is_wanted || is_wanted ()))
    {
      confirm_change_group ();
      return true;
    }
  cancel_changes (0);
  return false;
}

// Dataflow flags a partial write, but lists an auto-increment as a plain use
// and a definition.
bool
is_written_in_place (df_ref use)
{
  df_ref def;
  FOR_EACH_INSN_DEF (def, DF_REF_INSN (use))
    if (DF_REF_LOC (def) && DF_REF_REAL_LOC (def) == DF_REF_REAL_LOC (use))
      return true;
  return DF_REF_FLAGS_IS_SET (use, DF_REF_READ_WRITE);
}

void
drop_remark (rtx_insn *insn)
{
  if (DEBUG_INSN_P (insn))
    forget_location (insn);
  else
    remove_reg_equal_equiv_notes (insn);
}

// The notes on an instruction's registers are about those that it had.
void
drop_register_notes (const saved_insn &old)
{
  rtx set = single_set (old.insn);
  if (!reload_completed
      && !(set && REG_P (SET_DEST (set)) && HARD_REGISTER_P (SET_DEST (set))
           && old.is_edited ()))
    return;
  for (reg_note kind : { REG_DEAD, REG_UNUSED, REG_EQUAL, REG_EQUIV })
    while (rtx note = find_reg_note (old.insn, kind, nullptr))
      remove_note (old.insn, note);
}

// reg_set_p and its callers see an increment only by its note.
void
renew_increment_notes (const saved_insn &old)
{
  if (!find_reg_note (old.insn, REG_INC, nullptr))
    return;
  while (rtx note = find_reg_note (old.insn, REG_INC, nullptr))
    remove_note (old.insn, note);
  add_auto_inc_notes (old.insn, PATTERN (old.insn));
}

} // namespace

bool
is_accepted (const verdict &result)
{
  if (result.kind == verdict::wrong && get_options ().verify)
    internal_error ("snug: verification failed in %qs: %s", current_pass->name,
                    result.reason.c_str ());
  if (result.kind != verdict::right)
    report_missed (nullptr, "change dropped, because its check failed: %s",
                   result.reason.c_str ());
  return result.kind == verdict::right;
}

std::optional<std::vector<basic_block>>
split_edges (const std::vector<edge> &edges)
{
  if (!edges.empty () && !may_commit ())
    return {};
  std::vector<basic_block> blocks (edges.size ());
  std::transform (edges.begin (), edges.end (), blocks.begin (), split_edge);
  return blocks;
}

rtx_insn *
recognized (rtx code)
{
  start_sequence ();
  emit_insn (code);
  rtx_insn *first = get_insns ();
  end_sequence ();
  for (rtx_insn *insn = first; insn; insn = NEXT_INSN (insn))
    if (GET_CODE (PATTERN (insn)) != CLOBBER
        && (insn_invalid_p (insn, false) || !can_be_allocated (insn)))
      return nullptr;
  return first;
}

transaction::transaction () : transaction (analyzed_blocks ()) {}

transaction::transaction (const std::vector<basic_block> &blocks)
{
  for (basic_block bb : blocks)
    if (m_block_indexes.insert (bb->index).second)
      m_saved.emplace_back (bb);
  for (unsigned int regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    m_ever_live[regno] = df_regs_ever_live_p (regno);
}

transaction::~transaction ()
{
  if (m_is_open)
    roll_back ();
}

void
transaction::expect_saved (const rtx_insn *insn) const
{
  gcc_assert (m_is_open
              && m_block_indexes.count (BLOCK_FOR_INSN (insn)->index));
}

// CODE, a pattern or a list of instructions, is about to come or go.
void
transaction::note_parts (const_rtx code)
{
  if (INSN_P (code))
    {
      for (const rtx_insn *insn = as_a<const rtx_insn *> (code); insn;
           insn = NEXT_INSN (insn))
        if (INSN_P (insn))
          note_parts (PATTERN (insn));
      return;
    }
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (part, array, code, ALL)
    if (*part)
      {
        m_moves_labels |= GET_CODE (*part) == LABEL_REF;
        m_may_spill |= is_spill_slot (*part);
      }
}

rtx_insn *
transaction::insert_before (rtx code, rtx_insn *next, location_t where)
{
  expect_saved (next);
  note_parts (code);
  rtx_insn *insns = recognized (code);
  return insns ? emit_insn_before_setloc (insns, next, where) : nullptr;
}

rtx_insn *
transaction::insert_after (rtx code, rtx_insn *previous, location_t where)
{
  expect_saved (previous);
  note_parts (code);
  rtx_insn *insns = recognized (code);
  return insns ? emit_insn_after_setloc (insns, previous, where) : nullptr;
}

bool
transaction::replace (rtx_insn *insn, const replacements &changes,
                      const std::function<bool ()> &is_wanted)
{
  expect_saved (insn);
  int old_code = INSN_CODE (insn);
  for (const replacement &change : changes)
    validate_unshare_change (insn, change.place, change.value, true);
  // GCC queues nothing for a value that is there already.
  return num_validated_changes () == 0
             ? !changes.empty () && (!is_wanted || is_wanted ())
             : finish_group (insn, old_code, is_wanted);
}

bool
transaction::accepts (rtx_insn *insn, const replacements &changes)
{
  bool is_valid = false;
  replace (insn, changes, [&] { return std::exchange (is_valid, true); });
  return is_valid;
}

bool
transaction::replace_reads (rtx_insn *insn, rtx from, rtx to,
                            const std::function<bool ()> &is_wanted)
{
  replacements changes;
  df_ref use;
  FOR_EACH_INSN_USE (use, insn)
    if (DF_REF_REGNO (use) == REGNO (from) && !is_written_in_place (use))
      changes.push_back ({ DF_REF_REAL_LOC (use), to });
  return replace (insn, changes, is_wanted);
}

bool
transaction::substitute (rtx_insn *insn, rtx from, rtx to)
{
  expect_saved (insn);
  int old_code = INSN_CODE (insn);
  validate_replace_rtx_group (from, to, insn);
  return finish_group (insn, old_code, nullptr);
}

void
transaction::remove (rtx_insn *insn)
{
  expect_saved (insn);
  note_parts (PATTERN (insn));
  delete_insn (insn);
}

void
transaction::move_after (rtx_insn *insn, rtx_insn *previous)
{
  expect_saved (insn);
  expect_saved (previous);
  if (insn != previous && PREV_INSN (insn) != previous)
    reorder_insns (insn, insn, previous);
}

// Notes end up below all the instructions, but above a jump.
void
transaction::reorder (const insn_list &insns, const std::vector<int> &order)
{
  std::vector<bool> stays (insns.size ());
  rtx_insn *last = PREV_INSN (insns.front ());
  for (int index : order)
    {
      stays[index] = true;
      if (!JUMP_P (insns[index]))
        move_after (insns[index], std::exchange (last, insns[index]));
    }
  for (size_t index = 0; index < insns.size (); index++)
    if (!stays[index])
      remove (insns[index]);
}

rtx
transaction::new_slot (machine_mode mode)
{
  if (!m_restore_frame)
    m_restore_frame
        = [size = frame_offset, needed = crtl->stack_alignment_needed,
           estimated = crtl->stack_alignment_estimated,
           used = crtl->max_used_stack_slot_alignment]
      {
        frame_offset = size;
        crtl->stack_alignment_needed = needed;
        crtl->stack_alignment_estimated = estimated;
        crtl->max_used_stack_slot_alignment = used;
      };
  // As in LRA: only a block may get less alignment than it asks for.
  rtx slot = adjust_address_nv (
      assign_stack_local_1 (BLKmode, GET_MODE_SIZE (mode),
                            spill_slot_alignment (mode), 0),
      mode, 0);
  set_mem_attrs_for_spill (slot);
  return slot;
}

void
transaction::assign (rtx pseudo, int regno)
{
  gcc_assert (m_is_open && is_between_ira_and_lra && is_pseudo (pseudo));
  if (max_regno < max_reg_num ())
    {
      resize_reg_info ();
      ira_expand_reg_equiv ();
      max_regno = max_reg_num ();
    }
  if (m_old_assignment.empty ())
    {
      m_old_assignment.assign (reg_renumber, reg_renumber + max_regno);
      m_had_spilled_guard = guard_address_is_spilled ();
      m_may_spill = true;
    }
  bitmap_set_bit (m_assigned, REGNO (pseudo));
  reg_renumber[REGNO (pseudo)] = regno;
}

rtx
transaction::widen (rtx narrow, machine_mode mode)
{
  gcc_assert (m_is_open && is_pseudo (narrow) && !m_wider.count (REGNO (narrow))
              && partial_subreg_p (GET_MODE (narrow), mode));
  rtx wide = m_wider[REGNO (narrow)] = gen_reg_rtx (mode);
  REG_USERVAR_P (wide) = REG_USERVAR_P (narrow);
  return wide;
}

std::array<rtx, 2>
transaction::split (rtx pair)
{
  gcc_assert (m_is_open && is_pseudo (pair) && GET_MODE (pair) == TImode
              && !m_halves.count (REGNO (pair)));
  return m_halves[REGNO (pair)]
         = { gen_reg_rtx (word_mode), gen_reg_rtx (word_mode) };
}

void
transaction::rebind (rtx_insn *binding, rtx location)
{
  expect_saved (binding);
  m_bindings[INSN_UID (binding)] = { binding, location };
}

rtx
transaction::location_of (rtx_insn *binding) const
{
  auto found = m_bindings.find (INSN_UID (binding));
  return found == m_bindings.end () ? INSN_VAR_LOCATION_LOC (binding)
                                    : found->second.second;
}

void
transaction::run_pass (void (*pass) ())
{
  pass ();
  // It may have deleted an instruction by making a note of it, which loses its
  // kind.
  for (const saved_block &block : m_saved)
    for (const saved_insn &old : block.insns)
      if (GET_CODE (old.insn) != old.kind)
        {
          PUT_CODE (old.insn, old.kind);
          INSN_LOCATION (old.insn) = old.location;
          if (!old.insn->deleted ())
            remove (old.insn);
        }
}

verdict
transaction::check (alias_oracle &oracle)
{
  for (const saved_block &block : m_saved)
    if (MAY_HAVE_DEBUG_INSNS && is_reordered (block))
      {
        spread_debug_insns (block);
        m_reordered.insert (block.bb->index);
      }
  verdict result = rtl::check (m_saved, oracle);
  if (result.kind != verdict::right)
    return result;
  if (!m_old_assignment.empty ())
    result.reason = check_assignment (m_saved, m_old_assignment, m_assigned);
  if (result.reason.empty () && m_may_spill && !m_had_spilled_guard
      && guard_address_is_spilled ())
    result.reason = "the address of the stack protector's guard is spilled";
  result.kind = result.reason.empty () ? verdict::right : verdict::wrong;
  return result;
}

verdict
transaction::check_in_place () const
{
  return rtl::check_in_place (m_saved, m_wider);
}

verdict
transaction::check_halves () const
{
  return rtl::check_halves (m_saved, m_halves, m_first_new_pseudo);
}

// Any block may have remarks about a pseudo that nothing sets any more.
void
transaction::forget_lost_pseudos () const
{
  auto forget = [] (const_rtx x)
    {
      if (is_pseudo (x) && DF_REG_DEF_COUNT (REGNO (x)) == 0)
        {
          insn_list insns;
          for (df_ref chain : { DF_REG_USE_CHAIN (REGNO (x)),
                                DF_REG_EQ_USE_CHAIN (REGNO (x)) })
            for (df_ref use = chain; use; use = DF_REF_NEXT_REG (use))
              if (DEBUG_INSN_P (DF_REF_INSN (use))
                  || DF_REF_FLAGS_IS_SET (use, DF_REF_IN_NOTE))
                insns.push_back (DF_REF_INSN (use));
          std::for_each (insns.begin (), insns.end (), drop_remark);
        }
      return false;
    };
  for (const saved_block &block : m_saved)
    for (const saved_insn &old : block.insns)
      if (NONDEBUG_INSN_P (old.insn)
          && (old.insn->deleted () || old.is_edited ()))
        has_part (old.pattern, forget);
}

void
transaction::mend_remarks (const std::vector<repair> &repairs) const
{
  // By block.
  std::map<int, std::vector<rtx>> remembered;
  for (const repair &next : repairs)
    if (next.replacement && !m_bindings.count (INSN_UID (next.insn)))
      {
        *next.place = next.replacement;
        if (next.source)
          *next.place
              = remembered[BLOCK_FOR_INSN (next.insn)->index].emplace_back (
                  remember (next.replacement, next.source));
        df_insn_rescan (next.insn);
      }
  for (const repair &next : repairs)
    if (!next.replacement)
      drop_remark (next.insn);
  forget_lost_pseudos ();
  for (const auto &entry : m_bindings)
    {
      auto [binding, location] = entry.second;
      INSN_VAR_LOCATION_LOC (binding) = location;
      df_insn_rescan (binding);
    }
  for (const auto &[index, temporaries] : remembered)
    delay_bindings (BASIC_BLOCK_FOR_FN (cfun, index), temporaries);
  for (int index : m_reordered)
    hoist_bindings (BASIC_BLOCK_FOR_FN (cfun, index));
}

bool
transaction::commit (const verdict &result)
{
  gcc_assert (m_is_open);
  if (!is_accepted (result) || !may_commit ())
    {
      roll_back ();
      return false;
    }
  close ();
  mend_remarks (result.repairs);
  for (const saved_block &block : m_saved)
    for (const saved_insn &old : block.insns)
      if (NONDEBUG_INSN_P (old.insn) && !old.insn->deleted ())
        {
          // A note may hold only under the conditions of the old block.
          if (BLOCK_FOR_INSN (old.insn) != block.bb)
            remove_reg_equal_equiv_notes (old.insn);
          drop_register_notes (old);
          renew_increment_notes (old);
        }
  return true;
}

bool
transaction::commit (alias_oracle &oracle)
{
  return commit (check (oracle));
}

bool
transaction::commit ()
{
  gcc_oracle oracle;
  return commit (oracle);
}

void
transaction::keep_schedule ()
{
  struct : alias_oracle
  {
    bool may_overlap (const access &, const access &) override { return false; }
  } trusting;
  m_is_open = false;
  auto_bitmap none;
  std::vector<repair> repairs;
  for (const saved_block &block : m_saved)
    if (is_reordered (block))
      {
        std::deque<saved_block> scheduled;
        scheduled.emplace_back (block.bb);
        spread_debug_insns (block);
        value_table table;
        comparison both (block, table, trusting, none);
        // The checker cannot follow all that haifa does to addresses.
        if (!both.run ())
          {
            restore (scheduled);
            continue;
          }
        std::copy_if (both.repairs.begin (), both.repairs.end (),
                      std::back_inserter (repairs), [] (const repair &next)
                        { return DEBUG_INSN_P (next.insn); });
        m_reordered.insert (block.bb->index);
      }
  mend_remarks (repairs);
}

// GCC deletes a label whose uses it has not counted.
void
transaction::close ()
{
  m_is_open = false;
  if (m_moves_labels)
    rebuild_jump_labels (get_insns ());
}

void
transaction::roll_back ()
{
  restore (m_saved);
  close ();
  std::copy (m_old_assignment.begin (), m_old_assignment.end (), reg_renumber);
  for (unsigned int regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    df_set_regs_ever_live (regno, m_ever_live[regno]);
  if (m_restore_frame)
    m_restore_frame ();
}

void
remove_dead_code ()
{
  run_fast_dce ();
}

void
forbid_equivalence (rtx reg, rtx mem)
{
  if (!is_between_ira_and_lra)
    MEM_VOLATILE_P (mem) = true;
  else if (ira_reg_equiv[REGNO (reg)].memory)
    ira_reg_equiv[REGNO (reg)] = {};
}

} // namespace snug::rtl
