// Has GCC's haifa scheduler put blocks into orders that we choose.

#ifndef SNUG_PLUGIN_SCALAR_LIVENESS_HAIFA_RUN_H
#define SNUG_PLUGIN_SCALAR_LIVENESS_HAIFA_RUN_H

#include "plugin/scalar/liveness/region-builder.h"

namespace snug::liveness
{

// Returns all of a block's non-debug instructions, in a legal order.  haifa's
// dependences are in place during the call.
using order_chooser = std::function<insn_list (basic_block)>;

// Reorders BLOCKS, and no others, as CHOOSE says.  Returns the indexes of those
// whose new order was committed.
std::set<int> reorder_blocks (const std::vector<basic_block> &blocks,
                              const order_chooser &choose);

// Keeps haifa away from some blocks for as long as it lives.
class hidden_blocks
{
public:
  hidden_blocks () = default;
  ~hidden_blocks ();
  hidden_blocks (const hidden_blocks &) = delete;
  hidden_blocks &operator= (const hidden_blocks &) = delete;

  void add (basic_block bb);

private:
  std::vector<int> m_indexes;
};

} // namespace snug::liveness

#endif
