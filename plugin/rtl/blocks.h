// The current function's blocks: their order, their weight, and dataflow over
// them.

#ifndef SNUG_PLUGIN_RTL_BLOCKS_H
#define SNUG_PLUGIN_RTL_BLOCKS_H

#include "plugin/compat.h"

namespace snug::rtl
{

// The blocks in reverse postorder, without the entry and the exit.
std::vector<basic_block> blocks_in_order ();

// COUNT in units of which REFERENCE has SCALE, from 1 up to MOST times SCALE.
int64_t weight_of (profile_count count, profile_count reference, int64_t scale,
                   int most = 1);

// From 1 to BB_FREQ_MAX, which the hottest block has.
inline int
frequency_of (basic_block bb)
{
  return weight_of (bb->count, cfun->cfg->count_max, BB_FREQ_MAX);
}

// GCC's dominator tree, for as long as this lives.  Later passes would take one
// that was left behind for valid.
class scoped_dominators
{
public:
  scoped_dominators () { calculate_dominance_info (CDI_DOMINATORS); }
  ~scoped_dominators () { free_dominance_info (CDI_DOMINATORS); }
  scoped_dominators (const scoped_dominators &) = delete;
  scoped_dominators &operator= (const scoped_dominators &) = delete;
};

// Hands out blocks until a dataflow problem has its fixpoint.  Unlike
// df_simple_dataflow, it lets the caller keep its state and give up early.
class block_worklist
{
public:
  // All blocks are pending at first.
  explicit block_worklist (df_flow_dir direction);

  // Null once none is pending.
  basic_block next ();
  // Call it when something that BB depends on has changed.
  void add (basic_block bb) { m_is_pending[bb->index] = true; }

private:
  std::vector<basic_block> m_order;
  std::vector<bool> m_is_pending;
  size_t m_position = 0;
};

} // namespace snug::rtl

#endif
