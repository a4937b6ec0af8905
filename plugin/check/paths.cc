// Walks the old and the new code side by side from the entry.  Each side skips
// its unconditional jumps and its dispatch.  The instructions that they then
// come to must be equal, and at a branch the walk goes on along each pair of
// targets.  It ends, since it takes each pair once.

#include "plugin/check/paths.h"

#include "plugin/check/known-values.h"

namespace snug::rtl
{
namespace
{

// A copy of PATTERN in which all parts with CODE are alike.
rtx
without (rtx_code code, rtx pattern)
{
  pattern = copy_rtx (pattern);
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (part, array, &pattern, NONCONST)
    if (**part && GET_CODE (**part) == code)
      **part = ret_rtx;
  return pattern;
}

void
save (basic_block bb, saved_flow::block &saved)
{
  auto add_label = [&] (const_rtx x)
    {
      // A table's own label is in no block.
      if (GET_CODE (x) == LABEL_REF && BLOCK_FOR_INSN (label_ref_label (x)))
        saved.targets.push_back (BLOCK_FOR_INSN (label_ref_label (x))->index);
      return false;
    };
  for (rtx_insn *insn : insns_of (bb))
    {
      rtx pattern = PATTERN (insn);
      if (JUMP_P (insn) && !is_asm (insn))
        {
          has_part (pattern, add_label);
          pattern = without (LABEL_REF, pattern);
        }
      if (!simplejump_p (insn))
        saved.steps.push_back ({ insn, pattern });
    }
  if (rtx_jump_table_data *table; tablejump_p (BB_END (bb), nullptr, &table))
    for (int i = 0; i < GET_NUM_ELEM (table->get_labels ()); i++)
      add_label (RTVEC_ELT (table->get_labels (), i));
  bool has_asm_goto = JUMP_P (BB_END (bb)) && is_asm (BB_END (bb));
  size_t labelled = saved.targets.size ();
  for (edge e : bb->succs)
    if (e->flags & EDGE_COMPLEX || has_asm_goto)
      saved.targets.push_back (e->dest->index);
  std::sort (saved.targets.begin () + labelled, saved.targets.end ());
  if (edge e = find_fallthru_edge (bb->succs))
    saved.targets.push_back (e->dest->index == EXIT_BLOCK ? EXIT_BLOCK
                                                          : bb->next_bb->index);
}

// A place in one of the two codes.
class cursor
{
public:
  cursor (const saved_flow &code, const_bitmap dispatch, int block)
      : m_code (code), m_dispatch (dispatch), m_block (block)
  {
  }

  // Moves to the next instruction that counts, or to a block's end where
  // several paths or none go on.  Returns false if the dispatch is unclear.
  bool settle ();
  // Null at a block's end.
  const saved_flow::step *step () const
  {
    return m_index < here ().steps.size () ? &here ().steps[m_index] : nullptr;
  }
  bool advance () { return m_known.pass (here ().steps[m_index++].insn); }
  bool is_in_dispatch () const { return !m_known.empty (); }
  bool is_lost () { return !settle (); }
  int block () const { return m_block; }
  const saved_flow::block &here () const { return m_code.blocks[m_block]; }

private:
  void enter (int block);

  const saved_flow &m_code;
  const_bitmap m_dispatch;
  int m_block;
  size_t m_index = 0;
  known_values m_known;
};

void
cursor::enter (int block)
{
  m_block = block;
  m_index = 0;
  m_known.keep (here ().live_in);
}

bool
cursor::settle ()
{
  // More steps than blocks are an empty endless loop.
  for (size_t left = m_code.blocks.size (); left > 0;)
    if (const saved_flow::step *next = step (); !next)
      {
        if (here ().targets.size () != 1)
          return true;
        enter (here ().targets[0]), left--;
      }
    else if (!bitmap_bit_p (m_dispatch, INSN_UID (next->insn)))
      return true;
    else if (!JUMP_P (next->insn))
      {
        if (!m_known.execute (next->pattern))
          return false;
        m_index++;
      }
    else if (std::optional<bool> taken = m_known.is_taken (next->pattern);
             taken && here ().targets.size () == 2
             && m_known.execute (next->pattern))
      enter (here ().targets[!*taken]), left--;
    else
      return false;
  return true;
}

bool
are_equal (const saved_flow::step &a, const saved_flow::step &b)
{
  return a.pattern == b.pattern
         || (GET_CODE (a.insn) == GET_CODE (b.insn)
             && RTX_FRAME_RELATED_P (a.insn) == RTX_FRAME_RELATED_P (b.insn)
             && (!CALL_P (a.insn)
                 || SIBLING_CALL_P (a.insn) == SIBLING_CALL_P (b.insn))
             && rtx_equal_p (without (SCRATCH, a.pattern),
                             without (SCRATCH, b.pattern)));
}

// Pairs of an old block and a new one, or of two instructions.
using pairs = std::set<std::pair<int, int>>;

// Walks up to the next branch, or to instructions that it has SEEN.  Returns
// what differs, or null.
const char *
walk (cursor &old, cursor &now, pairs &seen)
{
  while (old.settle () && now.settle ())
    {
      bool is_in_dispatch = old.is_in_dispatch () || now.is_in_dispatch ();
      const saved_flow::step *was = old.step (), *is = now.step ();
      if (!was && !is && is_in_dispatch)
        return "leaves a register of the dispatch live";
      if (!was && !is)
        return old.here ().targets.size () == now.here ().targets.size ()
                   ? nullptr
                   : "has other successors";
      if (!was || !is || !are_equal (*was, *is))
        return "runs another instruction";
      if (!is_in_dispatch && was == &old.here ().steps[0]
          && !seen.emplace (INSN_UID (was->insn), INSN_UID (is->insn)).second)
        return nullptr;
      if (!old.advance () || !now.advance ())
        return "reads a register of the dispatch";
    }
  return "has a dispatch that cannot be followed";
}

} // namespace

saved_flow::saved_flow (bool has_dispatch)
    : blocks (last_basic_block_for_fn (cfun))
{
  if (has_dispatch)
    df_analyze ();
  blocks[ENTRY_BLOCK].targets
      = { ENTRY_BLOCK_PTR_FOR_FN (cfun)->next_bb->index };
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    save (bb, blocks[bb->index]);
  if (has_dispatch)
    FOR_ALL_BB_FN (bb, cfun)
  bitmap_copy (blocks[bb->index].live_in, DF_LR_IN (bb));
}

verdict
compare_paths (const saved_flow &before, const saved_flow &after,
               const_bitmap dispatch)
{
  pairs seen_blocks, seen_insns, open = { { ENTRY_BLOCK, ENTRY_BLOCK } };
  while (!open.empty ())
    {
      auto [old_block, new_block] = open.extract (open.begin ()).value ();
      cursor old (before, dispatch, old_block),
          now (after, dispatch, new_block);
      if (const char *problem = walk (old, now, seen_insns))
        return { old.is_lost () ? verdict::unknown : verdict::wrong,
                 "block " + std::to_string (now.block ())
                     + ", which stands for block "
                     + std::to_string (old.block ()) + ", " + problem,
                 {} };
      for (size_t i = 0; !old.step () && i < old.here ().targets.size (); i++)
        if (std::pair next (old.here ().targets[i], now.here ().targets[i]);
            seen_blocks.insert (next).second)
          open.insert (next);
    }
  return {};
}

} // namespace snug::rtl
