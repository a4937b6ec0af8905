#include "sched/region.h"

#include <algorithm>
#include <utility>

namespace snug::sched
{

void
region::link ()
{
  for (value &item : values)
    {
      item.bank = variables[item.variable].bank;
      item.width = variables[item.variable].width;
    }
  for (int n = 0; n < size (); n++)
    {
      node &item = nodes[n];
      for (int v : item.defs)
        values[v].def = n;
      for (int v : item.uses)
        {
          values[v].users.push_back (n);
          for (int result : item.defs)
            item.steps |= values[result].live_out
                          && values[result].variable == values[v].variable
                          && !banks[values[v].bank].floating;
        }
      for (const edge &pred : item.preds)
        {
          nodes[pred.node].succs.push_back ({ n, pred.latency, pred.data });
          item.depth
              = std::max (item.depth, nodes[pred.node].depth + pred.latency);
        }
    }
  for (int n = size () - 1; n >= 0; n--)
    for (const edge &succ : nodes[n].succs)
      nodes[n].height
          = std::max (nodes[n].height, nodes[succ.node].height + succ.latency);
}

std::vector<int>
positions_in (const order &sequence)
{
  std::vector<int> position (sequence.size ());
  for (size_t i = 0; i < sequence.size (); i++)
    position[sequence[i]] = static_cast<int> (i);
  return position;
}

std::vector<int>
next_writes (const region &block)
{
  std::vector<int> result (block.values.size ());
  std::vector<int> next_write (block.variables.size (), block.size ());
  for (int n = block.size () - 1; n >= 0; n--)
    for (int v : block.nodes[n].defs)
      result[v] = std::exchange (next_write[block.values[v].variable], n);
  for (size_t v = 0; v < block.values.size (); v++)
    if (block.values[v].def < 0)
      result[v] = next_write[block.values[v].variable];
  return result;
}

} // namespace snug::sched
