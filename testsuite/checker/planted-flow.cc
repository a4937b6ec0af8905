// Edits of the flow graph, for snug.dg/checker/flow.c.  There a block with an
// XOR and one with an IOR each follow a branch.

#include "testsuite/checker/planting.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/flow-edit.h"

#include "dojump.h"

namespace snug
{
namespace
{

using rtl::flow_edit;

basic_block
block_with (rtx_code code)
{
  return BLOCK_FOR_INSN (with (code));
}

// Leads one edge into the block with CODE to the block TO.
void
divert (flow_edit &flow, rtx_code code, basic_block to)
{
  flow.redirect (EDGE_PRED (block_with (code), 0), to);
}

// Gives one edge into the XOR's block a copy of it.
basic_block
copy_join (flow_edit &flow)
{
  basic_block copy = flow.copy_block (block_with (XOR));
  divert (flow, XOR, copy);
  return copy;
}

void
change_copy (flow_edit &flow)
{
  copy_join (flow);
  PUT_CODE (SET_SRC (single_set (with (XOR, 1))), AND);
}

void
shorten_copy (flow_edit &flow)
{
  copy_join (flow);
  delete_insn (with (XOR, 1));
}

void
exchange_copies (flow_edit &flow)
{
  basic_block first = flow.copy_block (block_with (XOR)),
              second = flow.copy_block (block_with (IOR));
  divert (flow, XOR, second);
  divert (flow, IOR, first);
}

// The copy's branch goes back to the original.
void
mislead_copy (flow_edit &flow)
{
  flow.redirect (BRANCH_EDGE (copy_join (flow)), block_with (XOR));
}

// A general register that calls clobber, and that neither block needs.
rtx
free_register ()
{
  const short *first = ira_class_hard_regs[GENERAL_REGS];
  auto is_free = [] (int regno)
    {
      return crtl->abi->clobbers_full_reg_p (regno)
             && !bitmap_bit_p (DF_LR_IN (block_with (XOR)), regno)
             && !bitmap_bit_p (DF_LR_IN (block_with (IOR)), regno);
    };
  return gen_rtx_REG (
      word_mode,
      *std::find_if (first, first + ira_class_hard_regs_num[GENERAL_REGS],
                     is_free));
}

// The last operand of the operation CODE, which is a register.
rtx
input_of (rtx_code code)
{
  return gen_rtx_REG (word_mode,
                      REGNO (XEXP (SET_SRC (single_set (with (code))), 1)));
}

// The way into the XOR's block sets SELECTOR to FOR_XOR, if that is not null,
// and likewise for the IOR.  They meet at a test, where 0 leads to the XOR.
void
dispatch (flow_edit &flow, rtx selector, rtx for_xor, rtx for_ior)
{
  basic_block like = block_with (XOR);
  auto add = [&] (basic_block next)
    { return flow.add_block (next, like, like->count); };
  auto append = [&] (basic_block bb, rtx_insn *insns)
    {
      bool is_valid = flow.append_dispatch (bb, insns);
      gcc_assert (is_valid);
    };
  std::pair<edge, rtx> ways[]
      = { { single_pred_edge (like), for_xor },
          { single_pred_edge (block_with (IOR)), for_ior } };
  rtx_code_label *label = block_label (add (like));
  basic_block test = add (add (block_with (IOR)));
  start_sequence ();
  do_compare_rtx_and_jump (selector, const0_rtx, EQ, true, word_mode, nullptr,
                           nullptr, label, profile_probability::even ());
  rtx_insn *insns = get_insns ();
  end_sequence ();
  append (test, insns);
  for (auto [e, value] : ways)
    {
      basic_block bb = add (test);
      if (value)
        append (bb, gen_move_insn (selector, value));
      flow.redirect (e, bb);
    }
}

using edit_table = std::map<std::string, void (*) (flow_edit &)>;
#define EDIT(name, ...) { #name, [] (flow_edit &flow) { __VA_ARGS__; } }

const edit_table copies = {
  EDIT (copy_join, copy_join (flow)),
  EDIT (change_copy, change_copy (flow)),
  EDIT (shorten_copy, shorten_copy (flow)),
  EDIT (exchange_copies, exchange_copies (flow)),
  EDIT (mislead_copy, mislead_copy (flow)),
};

const edit_table dispatches = {
  EDIT (dispatch, dispatch (flow, free_register (), const0_rtx, const1_rtx)),
  EDIT (exchange_ways,
        dispatch (flow, free_register (), const1_rtx, const0_rtx)),
  EDIT (leave_selector_unset,
        dispatch (flow, free_register (), const0_rtx, nullptr)),
  EDIT (select_with_input,
        dispatch (flow, input_of (XOR), const0_rtx, const1_rtx)),
  EDIT (select_with_later_input,
        dispatch (flow, input_of (MINUS), const0_rtx, const1_rtx)),
};

class flow_planting_pass : public rtl_opt_pass
{
public:
  flow_planting_pass (const char *name, const edit_table &edits)
      : rtl_opt_pass ({ RTL_PASS, name, OPTGROUP_OTHER, TV_NONE, 0, 0, 0, 0,
                        TODO_do_not_ggc_collect },
                      g),
        m_edits (edits)
  {
  }

  bool gate (function *) final { return m_edits.count (edit_name ()); }
  unsigned int execute (function *) final
  {
    auto_bitmap uids;
    flow_edit flow (&m_edits == &dispatches ? bitmap (uids) : nullptr);
    m_edits.at (edit_name ()) (flow);
    if (flow.commit ())
      report_change (nullptr, "committed");
    return 0;
  }

private:
  const edit_table &m_edits;
};

} // namespace

void
register_flow_edits ()
{
  register_pass (new flow_planting_pass ("planted_copies", copies),
                 PASS_POS_INSERT_BEFORE, "ira", 1);
  register_pass (new flow_planting_pass ("planted_dispatch", dispatches),
                 PASS_POS_INSERT_BEFORE, "pro_and_epilogue", 1);
}

} // namespace snug
