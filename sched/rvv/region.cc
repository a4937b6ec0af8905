#include "sched/rvv/region.h"

#include <numeric>

namespace snug::sched::rvv
{

plan::plan (const region &code)
    : order (code.ops.size ()), shifts (code.webs.size ())
{
  assert (!code.ops.empty () && code.ops.size () <= max_region_ops);
  std::iota (order.begin (), order.end (), 0);
}

bool
drop_unused_vsetvls (const region &code, const std::vector<int> &order,
                     std::vector<int> &result)
{
  assert (&result != &order);
  result.clear ();
  int config = 0, unused = -1;
  for (int index : order)
    {
      const op &next = code.ops[index];
      if (next.starts_config)
        {
          if (unused >= 0)
            result.erase (result.begin () + unused);
          config = next.starts_config;
          unused = next.removable ? int (result.size ()) : -1;
        }
      else if (next.load.is_vector ())
        {
          if (!(next.configs >> config & 1))
            return false;
          unused = -1;
        }
      result.push_back (index);
    }
  return true;
}

} // namespace snug::sched::rvv
