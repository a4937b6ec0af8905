// The only way for a pass to change the flow graph.  It builds new blocks,
// leads edges to them, and commits.  If it does not, or if some path would no
// longer run the same instructions (check/paths.h), the edges go back.

#ifndef SNUG_PLUGIN_RTL_FLOW_EDIT_H
#define SNUG_PLUGIN_RTL_FLOW_EDIT_H

#include "plugin/check/paths.h"
#include "plugin/rtl/transaction.h"

namespace snug::rtl
{

// When it ends, GCC merges and deletes blocks.
class flow_edit
{
public:
  // DISPATCH holds the UIDs of instructions that only choose a path.  They may
  // go, and new ones are added to it.
  explicit flow_edit (bitmap dispatch = nullptr);
  ~flow_edit ();
  flow_edit (const flow_edit &) = delete;
  flow_edit &operator= (const flow_edit &) = delete;

  // An empty block that leads to NEXT, in the partition of LIKE.
  basic_block add_block (basic_block next, basic_block like,
                         profile_count count);
  // It has the successors of BB.
  basic_block copy_block (basic_block bb);
  // Leads E, which is no abnormal edge, to the block TO.
  void redirect (edge e, basic_block to);

  // These two add to a block from add_block.
  void append_copy (basic_block bb, rtx_insn *insn);
  // INSNS may end in a conditional jump to the label of another block.  Returns
  // false if one is no instruction of the target.
  bool append_dispatch (basic_block bb, rtx_insn *insns);

  // Ends the edits.  Reports why, if they are wrong.
  bool check ();
  // Keeps them, if they are right and max-changes allows.
  bool commit ();
  // Keeps them along with a transaction that opened after the check, or
  // neither.
  bool commit (transaction &within);

private:
  auto_bitmap m_no_dispatch;
  bitmap m_dispatch;
  saved_flow m_saved;
  std::vector<basic_block> m_added;
  // Each with the block that it led to.
  std::vector<std::pair<edge, basic_block>> m_redirected;
  std::optional<bool> m_is_right;
  bool m_is_kept = false;
};

} // namespace snug::rtl

#endif
