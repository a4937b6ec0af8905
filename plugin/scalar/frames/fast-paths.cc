// GCC saves a register from where a pseudo first needs it, and a pseudo that
// crosses any call needs it for all its life.  So the fast paths get their own:
//
//   p = arg                        f = arg
//   if (rare)                      if (rare)
//     call            =>             p = f;  call;  use p;  return
//   use p                          use f
//   return                         return

#include "plugin/scalar/frames/frames.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/flow-edit.h"
#include "plugin/rtl/rematerializable.h"
#include "plugin/rtl/transaction.h"
#include "plugin/scalar/frames/estimates.h"
#include "plugin/scalar/frames/needs.h"

namespace snug::frames
{
namespace
{

class separator
{
public:
  separator (const flow_model &model, const solver::fast_paths &paths)
      : m_model (model), m_paths (paths)
  {
  }
  bool run ();

private:
  void choose_pseudos ();
  void edit_flow (rtl::flow_edit &flow);
  bool rename (rtl::transaction &change, rtx_insn *insn);
  bool add_moves (rtl::transaction &change, basic_block bb);
  void share_counts (const std::vector<int64_t> &visits);

  const flow_model &m_model;
  const solver::fast_paths &m_paths;
  // For each block of the model, its fast version or null.
  std::vector<basic_block> m_fast;
  // A new block before each slow entry.
  std::vector<basic_block> m_landings;
  // The fast paths' pseudos, by the number of the original.
  std::map<unsigned int, rtx> m_own;
  // The only value of some of those originals.
  std::map<unsigned int, rtx> m_constants;
};

// Those that fast blocks set, and that slow ones will name.
void
separator::choose_pseudos ()
{
  auto is_slow = [&] (df_ref ref)
    {
      int b = m_model.numbers[DF_REF_BB (ref)->index];
      return !DEBUG_INSN_P (DF_REF_INSN (ref))
             && (b < 0 || !m_paths.is_fast[b] || m_paths.is_copied[b]);
    };
  auto_bitmap set;
  for (size_t b = 0; b < m_model.blocks.size (); b++)
    if (m_paths.is_fast[b])
      for (rtx_insn *insn : rtl::insns_of (m_model.blocks[b]))
        {
          df_ref def;
          FOR_EACH_INSN_DEF (def, insn)
            bitmap_set_bit (set, DF_REF_REGNO (def));
        }
  rtl::for_each_pseudo (
      set,
      [&] (rtx reg)
        {
          unsigned int regno = REGNO (reg);
          bool is_shared = false;
          for (df_ref ref :
               { DF_REG_DEF_CHAIN (regno), DF_REG_USE_CHAIN (regno) })
            for (; ref && !is_shared; ref = DF_REF_NEXT_REG (ref))
              is_shared = is_slow (ref);
          if (!is_shared)
            return;
          m_own[regno] = rtl::new_part (reg);
          rtx_insn *insn = DF_REF_INSN (DF_REG_DEF_CHAIN (regno));
          if (rtx x = PATTERN (insn);
              DF_REG_DEF_COUNT (regno) == 1 && GET_CODE (x) == SET
              && SET_DEST (x) == reg && CONSTANT_P (SET_SRC (x))
              && !rtl::may_be_unset (reg))
            m_constants[regno] = SET_SRC (x);
        });
}

void
separator::edit_flow (rtl::flow_edit &flow)
{
  size_t count = m_model.blocks.size ();
  std::vector<basic_block> targets (count);
  std::vector<edge> edges;
  m_fast.resize (count);
  for (size_t b = 0; b < count; b++)
    if (basic_block bb = m_model.blocks[b]; m_paths.is_fast[b])
      {
        if (m_paths.is_copied[b])
          bb = targets[b] = flow.copy_block (bb);
        m_fast[b] = bb;
        edges.insert (edges.end (), begin (bb->succs), end (bb->succs));
      }
  for (int b : m_paths.slow_entries)
    m_landings.push_back (targets[b] = flow.add_block (m_model.blocks[b],
                                                       m_model.blocks[b],
                                                       profile_count::zero ()));
  for (edge e : edges)
    if (e->dest->index < int (m_model.numbers.size ()))
      if (int b = m_model.numbers[e->dest->index]; b >= 0 && targets[b])
        flow.redirect (e, targets[b]);
}

bool
separator::rename (rtl::transaction &change, rtx_insn *insn)
{
  rtx location = DEBUG_BIND_INSN_P (insn)
                     ? copy_rtx (INSN_VAR_LOCATION_LOC (insn))
                     : nullptr;
  rtl::replacements changes;
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (part, array, location ? &location : &PATTERN (insn),
                       NONCONST)
    if (rtx x = **part; x && REG_P (x) && m_own.count (REGNO (x)))
      changes.push_back ({ *part, m_own[REGNO (x)] });
  if (changes.empty ())
    return true;
  if (!location)
    return change.replace (insn, changes);
  for (auto [place, value] : changes)
    *place = value;
  change.rebind (insn, location);
  return true;
}

// Hands the values over to the slow version's pseudos.
bool
separator::add_moves (rtl::transaction &change, basic_block bb)
{
  rtx_insn *last = bb_note (bb);
  for (const auto &[regno, own] : m_own)
    if (last && bitmap_bit_p (DF_LR_IN (bb), regno))
      last = change.insert_after (
          m_constants.count (regno)
              ? gen_rtx_SET (regno_reg_rtx[regno],
                             copy_rtx (m_constants[regno]))
              : gen_move_insn (regno_reg_rtx[regno], own),
          last, UNKNOWN_LOCATION);
  return last;
}

// VISITS are by GCC's probabilities, so that the counts agree with them.
void
separator::share_counts (const std::vector<int64_t> &visits)
{
  profile_count calls = ENTRY_BLOCK_PTR_FOR_FN (cfun)->count;
  for (size_t b = 0; b < m_fast.size (); b++)
    if (basic_block slow = m_model.blocks[b]; m_paths.is_copied[b])
      {
        m_fast[b]->count = std::min (
            slow->count, calls.apply_scale (visits[b], solver::always));
        slow->count -= m_fast[b]->count;
      }
  // Redirecting has put jumps of their own on some edges.
  for (basic_block bb : rtl::blocks_in_order ())
    if (bb->index >= int (m_model.numbers.size ())
        && std::find (m_fast.begin (), m_fast.end (), bb) == m_fast.end ())
      {
        bb->count = profile_count::zero ();
        for (edge e : bb->preds)
          bb->count += e->count ();
      }
}

bool
separator::run ()
{
  choose_pseudos ();
  rtl::flow_edit flow;
  edit_flow (flow);
  if (!flow.check ())
    return false;
  rtl::transaction change;
  for (basic_block bb : m_fast)
    if (rtx_insn *insn; bb)
      FOR_BB_INSNS (bb, insn)
        if (INSN_P (insn) && !rename (change, insn))
          return false;
  for (basic_block bb : m_landings)
    if (!add_moves (change, bb))
      return false;
  if (!flow.commit (change))
    return false;
  share_counts (solver::visits (m_model.code, m_paths.is_fast));
  return true;
}

} // namespace

void
separate_fast_paths ()
{
  if (out_of_changes ())
    return;
  if (const char *why = why_not_wrapped ())
    return trace ("declined: %s", why);
  if (!optimize_function_for_speed_p (cfun) && !stressing ())
    return trace ("declined: it is optimized for size");
  // A copy can leave a block cold, and only GCC's partitioning makes the
  // branches between the two sections long enough.
  if (crtl->has_bb_partition
      && !(HAS_LONG_COND_BRANCH && HAS_LONG_UNCOND_BRANCH))
    return trace ("declined: it has a cold section");
  df_analyze ();
  flow_model model;
  if (model.code[0].needs_frame)
    return trace ("declined: its first block needs a frame");
  for (size_t b = 0; b < model.blocks.size (); b++)
    {
      basic_block bb = model.blocks[b];
      solver::block &next = model.code[b];
      if (next.needs_frame)
        continue;
      next.can_copy = can_duplicate_block_p (bb);
      next.insns = rtl::insns_of (bb).size ();
    }
  std::optional<solver::fast_paths> paths
      = solver::choose (with_estimates (model), worth (), max_ways);
  if (!paths)
    return trace ("declined: no path without a frame is worth its size");
  if (!separator (model, *paths).run ())
    return;
  rtl::hold<separated> (rtl::until::function_end);
  report_change (
      nullptr,
      "an estimated %d%% of the calls of %s need no frame, for %d more instructions",
      int (100 * paths->probability / solver::always), current_function_name (),
      paths->growth);
}

} // namespace snug::frames
