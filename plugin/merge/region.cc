#include "plugin/merge/region.h"

#include <numeric>

namespace snug::merge
{

plan::plan (const region &code)
    : order (code.ops.size ()), shifts (code.webs.size ())
{
  std::iota (order.begin (), order.end (), 0);
}

bool
drop_unused_vsetvls (const region &code, const std::vector<int> &order,
                     std::vector<int> &result)
{
  result.resize (order.size ());
  int config = 0, size = 0, unused = -1;
  for (int index : order)
    {
      const op &next = code.ops[index];
      if (next.starts_config)
        {
          if (unused >= 0)
            {
              for (size--; unused < size; unused++)
                result[unused] = result[unused + 1];
            }
          config = next.starts_config;
          unused = next.removable ? size : -1;
        }
      else if (next.load.is_vector ())
        {
          if (!(next.configs >> config & 1))
            return false;
          unused = -1;
        }
      result[size++] = index;
    }
  result.resize (size);
  return true;
}

} // namespace snug::merge
