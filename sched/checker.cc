#include "sched/checker.h"

namespace snug::sched
{
namespace
{

std::string
name_of (const node &item)
{
  return "insn " + std::to_string (item.id);
}

std::string
check_dependences (const region &block, const order &sequence)
{
  if (sequence.size () != block.nodes.size ())
    return "the order has " + std::to_string (sequence.size ()) + " nodes, not "
           + std::to_string (block.nodes.size ());
  std::vector<bool> done (block.nodes.size ());
  for (int n : sequence)
    {
      if (n < 0 || n >= block.size ())
        return "there is no node " + std::to_string (n);
      const node &item = block.nodes[n];
      if (done[n])
        return name_of (item) + " comes twice";
      for (const edge &pred : item.preds)
        if (!done[pred.node])
          return name_of (item) + " comes before "
                 + name_of (block.nodes[pred.node]) + ", on which it depends";
      done[n] = true;
    }
  return "";
}

// Runs the order on symbolic registers, which does not trust the edges.
std::string
check_data_flow (const region &block, const order &sequence)
{
  std::vector<bool> defined_here (block.values.size ());
  for (const node &item : block.nodes)
    for (int v : item.defs)
      defined_here[v] = true;
  std::vector<int> holds (block.variables.size (), -1);
  auto is_held = [&] (int v)
    { return holds[block.values[v].variable] == (defined_here[v] ? v : -1); };

  for (int n : sequence)
    {
      const node &item = block.nodes[n];
      for (int v : item.uses)
        if (!is_held (v))
          return name_of (item) + " reads the wrong value";
      for (int v : item.defs)
        holds[block.values[v].variable] = v;
    }
  for (int v = 0; v < static_cast<int> (block.values.size ()); v++)
    if (block.values[v].live_out && !is_held (v))
      return "the wrong value leaves the block";
  return "";
}

} // namespace

std::string
check_order (const region &block, const order &sequence)
{
  std::string problem = check_dependences (block, sequence);
  return problem.empty () ? check_data_flow (block, sequence) : problem;
}

} // namespace snug::sched
