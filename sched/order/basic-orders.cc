#include "sched/order/basic-orders.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <queue>

namespace snug::sched
{
namespace
{

// Always takes the ready node with the lowest KEY.
order
sort_topologically (const region &block, const std::vector<int> &key)
{
  using entry = std::pair<int, int>;
  std::priority_queue<entry, std::vector<entry>, std::greater<>> ready;
  std::vector<size_t> waiting (block.nodes.size ());
  for (int n = 0; n < block.size (); n++)
    {
      waiting[n] = block.nodes[n].preds.size ();
      if (waiting[n] == 0)
        ready.emplace (key[n], n);
    }
  order result;
  while (!ready.empty ())
    {
      result.push_back (ready.top ().second);
      ready.pop ();
      for (const edge &succ : block.nodes[result.back ()].succs)
        if (--waiting[succ.node] == 0)
          ready.emplace (key[succ.node], succ.node);
    }
  return result;
}

} // namespace

order
current_order (const region &block)
{
  order result (block.nodes.size ());
  std::iota (result.begin (), result.end (), 0);
  return result;
}

order
input_order (const region &block)
{
  std::vector<int> key;
  for (const node &item : block.nodes)
    key.push_back (item.input_rank);
  return sort_topologically (block, key);
}

order
random_order (const region &block, random_source &random)
{
  std::vector<int> key (block.nodes.size ());
  for (int &entry : key)
    entry = random.below (1 << 30);
  return sort_topologically (block, key);
}

} // namespace snug::sched
