#include "plugin/rtl/blocks.h"

#include "sreal.h"

namespace snug::rtl
{

std::vector<basic_block>
blocks_in_order ()
{
  std::vector<int> indices (n_basic_blocks_for_fn (cfun));
  int reached = pre_and_rev_post_order_compute_fn (cfun, nullptr,
                                                   indices.data (), false);
  // GCC fills the array from its end.
  int end = indices.size () - NUM_FIXED_BLOCKS;
  std::vector<basic_block> blocks;
  for (int i = end - reached; i < end; i++)
    blocks.push_back (BASIC_BLOCK_FOR_FN (cfun, indices[i]));
  return blocks;
}

int64_t
weight_of (profile_count count, profile_count reference, int64_t scale,
           int most)
{
  if (!count.initialized_p () || !reference.nonzero_p ())
    return scale;
  sreal share = std::min (count.to_sreal_scale (reference), sreal (most));
  return std::max<int64_t> (1, (share * scale).to_int ());
}

block_worklist::block_worklist (df_flow_dir direction)
    : m_order (blocks_in_order ()),
      m_is_pending (last_basic_block_for_fn (cfun), true)
{
  if (direction == DF_BACKWARD)
    std::reverse (m_order.begin (), m_order.end ());
}

basic_block
block_worklist::next ()
{
  for (size_t left = m_order.size (); left > 0; left--)
    {
      basic_block bb = m_order[m_position];
      m_position = (m_position + 1) % m_order.size ();
      if (m_is_pending[bb->index])
        {
          m_is_pending[bb->index] = false;
          return bb;
        }
    }
  return nullptr;
}

} // namespace snug::rtl
