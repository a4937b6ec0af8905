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

// The registers that each node would need if its operands formed a tree.
std::vector<int>
register_needs (const region &block)
{
  std::vector<int> need (block.nodes.size (), 1), operands;
  for (int n = 0; n < block.size (); n++)
    {
      operands.clear ();
      for (int v : block.nodes[n].uses)
        if (block.values[v].def >= 0)
          operands.push_back (need[block.values[v].def]);
      std::sort (operands.rbegin (), operands.rend ());
      for (int i = 0; i < static_cast<int> (operands.size ()); i++)
        need[n] = std::max (need[n], operands[i] + i);
    }
  return need;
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

order
depth_first_order (const region &block, const order &guide)
{
  std::vector<int> need = register_needs (block),
                   position = positions_in (guide);
  enum : char
  {
    unseen,
    opened,
    placed
  };
  std::vector<char> state (block.nodes.size (), unseen);
  std::vector<int> stack;
  std::vector<edge> preds;
  order result;
  for (int root : guide)
    {
      if (!block.nodes[root].succs.empty ())
        continue;
      for (stack = { root }; !stack.empty ();)
        {
          int n = stack.back ();
          if (state[n] != unseen)
            {
              if (state[n] == opened)
                result.push_back (n);
              state[n] = placed;
              stack.pop_back ();
              continue;
            }
          state[n] = opened;
          preds.clear ();
          std::copy_if (block.nodes[n].preds.begin (),
                        block.nodes[n].preds.end (), std::back_inserter (preds),
                        [&] (const edge &pred)
                          { return state[pred.node] == unseen; });
          // What is pushed last comes first: mere orderings, then operands.
          auto urgency = [&] (const edge &pred)
            {
              return std::tuple (!pred.data, pred.data ? need[pred.node] : 0,
                                 -position[pred.node]);
            };
          std::sort (preds.begin (), preds.end (),
                     [&] (const edge &a, const edge &b)
                       { return urgency (a) < urgency (b); });
          for (const edge &pred : preds)
            stack.push_back (pred.node);
        }
    }
  return result;
}

} // namespace snug::sched
