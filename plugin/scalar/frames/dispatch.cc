// GCC makes one prologue, at a block that dominates all which need it.  So the
// ways out of the fast paths first meet, and then part again:
//
//   if (a) goto A      if (a) way = 0, goto D      if (a) prologue, goto A
//   if (b) goto B  =>  if (b) way = 1, goto D  =>  if (b) prologue, goto B
//   return             return                      return
//                   D: prologue
//                      if (way == 0) goto A
//                      goto B
//
// The code is right after each step, so the last is free to decline.

#include "plugin/scalar/frames/frames.h"

#include "plugin/check/known-values.h"
#include "plugin/rtl/changes.h"
#include "plugin/rtl/flow-edit.h"
#include "plugin/rtl/rematerializable.h"
#include "plugin/scalar/frames/flow-model.h"
#include "plugin/scalar/frames/needs.h"
#include "plugin/target/description.h"

#include "dojump.h"

namespace snug::frames
{
namespace
{

struct dispatch
{
  auto_bitmap uids;
};

struct way
{
  basic_block to;
  std::vector<edge> edges;
  profile_count count = profile_count::zero ();
};

// The likeliest comes first.
std::vector<way>
ways_out (const flow_model &model, const solver::fast_paths &paths)
{
  std::vector<way> ways;
  for (int b : paths.slow_entries)
    {
      way &next = ways.emplace_back (
          way{ model.blocks[b], model.edges_to (b, paths) });
      for (edge e : next.edges)
        next.count += e->count ();
    }
  std::stable_sort (ways.begin (), ways.end (), [] (const way &a, const way &b)
                      { return a.count > b.count; });
  return ways;
}

// A register that nothing needs on any of WAYS, provided that the flags are
// dead too.
rtx
find_selector (const std::vector<way> &ways, HARD_REG_SET taken)
{
  for (const way &next : ways)
    reg_set_to_hard_reg_set (&taken, DF_LR_IN (next.to));
  for (unsigned int regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    if (rtl::is_flags_register (regno) && TEST_HARD_REG_BIT (taken, regno))
      return nullptr;
  // The prologue of a leaf may take any unused register for its literal pool.
  if (crtl->is_leaf && target::describe ().pool_register != INVALID_REGNUM)
    for (unsigned int regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
      if (!df_regs_ever_live_p (regno))
        SET_HARD_REG_BIT (taken, regno);
  for (int i = 0; i < ira_class_hard_regs_num[GENERAL_REGS]; i++)
    if (unsigned int regno = ira_class_hard_regs[GENERAL_REGS][i];
        !TEST_HARD_REG_BIT (taken | fixed_reg_set, regno))
      return gen_rtx_REG (word_mode, regno);
  return nullptr;
}

template <typename Emit>
rtx_insn *
sequence (const Emit &emit)
{
  start_sequence ();
  emit ();
  rtx_insn *insns = get_insns ();
  end_sequence ();
  return insns;
}

// A test of the selector leads to one way, or counts it down for the next.
bool
build (rtl::flow_edit &flow, const std::vector<way> &ways, rtx selector)
{
  basic_block like = ways[0].edges[0]->src;
  auto add_gate = [&] (const way &next)
    { return flow.add_block (next.to, like, next.count); };
  basic_block first = add_gate (ways.back ());
  for (int i = ways.size () - 2; i >= 0; i--)
    {
      rtx_code_label *label = block_label (add_gate (ways[i]));
      first = flow.add_block (first, like, first->count + ways[i].count);
      auto test = [&]
        {
          if (i > 0)
            emit_insn (gen_add2_insn (selector, constm1_rtx));
          do_compare_rtx_and_jump (selector, const0_rtx, EQ, true, word_mode,
                                   nullptr, nullptr, label,
                                   profile_probability::even ());
        };
      if (!flow.append_dispatch (first, sequence (test)))
        return false;
    }
  for (size_t i = 0; i < ways.size (); i++)
    {
      basic_block bb = flow.add_block (first, like, ways[i].count);
      if (!flow.append_dispatch (bb, gen_move_insn (selector, GEN_INT (i))))
        return false;
      for (edge e : ways[i].edges)
        flow.redirect (e, bb);
    }
  return true;
}

// From a block that sets the selector to the end of the dispatch.
struct passage
{
  basic_block from, to = nullptr;
  // The prologue, or nothing if GCC has put that elsewhere.
  rtl::insn_list insns = {};
};

// Returns false if the path cannot be followed, or not be copied.
bool
follow (passage &path, const_bitmap uids)
{
  rtl::known_values known;
  for (basic_block bb = path.from; !path.to;)
    {
      edge next = single_succ_p (bb) ? single_succ_edge (bb) : nullptr;
      for (rtx_insn *insn : rtl::insns_of (bb))
        if (bitmap_bit_p (uids, INSN_UID (insn)))
          {
            if (std::optional<bool> taken
                = JUMP_P (insn) ? known.is_taken (PATTERN (insn))
                                : std::nullopt)
              next = *taken ? BRANCH_EDGE (bb) : FALLTHRU_EDGE (bb);
            if (!known.execute (PATTERN (insn)))
              return false;
          }
        else if (simplejump_p (insn))
          continue;
        // s390's mark for its literal pool must stay single, for one.
        else if (JUMP_P (insn) || volatile_insn_p (PATTERN (insn))
                 || !known.pass (insn))
          return false;
        else
          path.insns.push_back (insn);
      if (!next || next->flags & EDGE_COMPLEX || !can_duplicate_block_p (bb))
        return false;
      bb = next->dest;
      known.keep (DF_LR_IN (bb));
      if (known.empty ())
        path.to = bb;
    }
  return true;
}

} // namespace

void
add_dispatch ()
{
  if (!rtl::held<separated> || out_of_changes ())
    return;
  df_analyze ();
  flow_model model;
  std::optional<solver::fast_paths> paths = model.paths_to_wrap ();
  if (!paths)
    return report_missed (nullptr,
                          "the fast paths of %s need a frame after all",
                          current_function_name ());
  std::vector<way> ways = ways_out (model, *paths);
  if (ways.size () == 1)
    return trace ("one way leads out of the fast paths");
  rtx selector = find_selector (ways, saved_registers ());
  if (!selector)
    return report_missed (nullptr,
                          "no register is free to leave the fast paths of %s",
                          current_function_name ());
  rtl::flow_edit flow (rtl::hold<dispatch> (rtl::until::function_end).uids);
  if (build (flow, ways, selector) && flow.commit ())
    trace ("%d ways share a prologue", int (ways.size ()));
}

void
thread_dispatch ()
{
  dispatch *made = rtl::held<dispatch>;
  if (!made || out_of_changes ())
    return;
  // dwarf2cfi notes that for the whole function, and would describe the earlier
  // saves of a second prologue by the frame pointer.
  if (crtl->stack_realign_needed)
    return report_missed (
        nullptr, "the prologue of %s realigns the stack, so it is not copied",
        current_function_name ());
  df_analyze ();
  std::vector<passage> passages;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (INSN_P (insn) && bitmap_bit_p (made->uids, INSN_UID (insn)))
      if (rtx set = single_set (insn); set && CONST_INT_P (SET_SRC (set)))
        if (!follow (passages.emplace_back (passage{ BLOCK_FOR_INSN (insn) }),
                     made->uids))
          return report_missed (nullptr, "the prologue of %s cannot be copied",
                                current_function_name ());
  rtl::flow_edit flow (made->uids);
  for (const passage &path : passages)
    {
      basic_block bb = flow.add_block (path.to, path.to, path.from->count);
      for (rtx_insn *insn : path.insns)
        flow.append_copy (bb, insn);
      for (edge e :
           std::vector (begin (path.from->preds), end (path.from->preds)))
        flow.redirect (e, bb);
    }
  if (flow.commit ())
    trace ("each of %d ways has its own prologue", int (passages.size ()));
}

} // namespace snug::frames
