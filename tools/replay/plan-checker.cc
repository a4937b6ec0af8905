#include "tools/replay/plan-checker.h"

#include <algorithm>
#include <map>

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

// Symbolic registers: which value does each variable hold?
class register_file
{
public:
  explicit register_file (const region &block)
      : m_block (block), m_defined_here (block.values.size ()),
        m_contents (block.variables.size (), on_entry)
  {
    for (const node &item : block.nodes)
      for (int v : item.defs)
        m_defined_here[v] = true;
  }

  bool holds (int v) const
  {
    return m_contents[m_block.values[v].variable]
           == (m_defined_here[v] ? v : on_entry);
  }

  void run (const node &item)
  {
    for (int v : item.defs)
      m_contents[m_block.values[v].variable] = v;
  }

private:
  static constexpr int on_entry = -1;
  const region &m_block;
  std::vector<bool> m_defined_here;
  std::vector<int> m_contents;
};

// This does not trust the edges.
std::string
check_data_flow (const region &block, const order &sequence)
{
  register_file registers (block);
  for (int n : sequence)
    {
      for (int v : block.nodes[n].uses)
        if (!registers.holds (v))
          return name_of (block.nodes[n]) + " reads the wrong value";
      registers.run (block.nodes[n]);
    }
  for (int v = 0; v < static_cast<int> (block.values.size ()); v++)
    if (block.values[v].live_out && !registers.holds (v))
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

std::string
check_remats (const region &block, const remat_plan &plan)
{
  register_file registers (block);
  // What each remat so far has computed.
  std::vector<int> results;
  auto reads_right
      = [&] (const node &item, const std::vector<substitution> &changes)
    {
      for (int v : item.uses)
        {
          auto change = std::find_if (changes.begin (), changes.end (),
                                      [&] (const substitution &entry)
                                        { return entry.value == v; });
          if (change == changes.end ()
                  ? !registers.holds (v)
                  : size_t (change->remat) >= results.size ()
                        || results[change->remat] != v)
            return false;
        }
      return true;
    };

  for (int n = 0; n < block.size (); n++)
    {
      while (results.size () < plan.remats.size ()
             && plan.remats[results.size ()].before == n)
        {
          const remat &step = plan.remats[results.size ()];
          const node &original = block.nodes[step.original];
          if (!reads_right (original, step.operands))
            return "a remat of " + name_of (original)
                   + " reads the wrong value";
          results.push_back (original.defs[0]);
        }
      if (!reads_right (block.nodes[n], plan.operands[n]))
        return name_of (block.nodes[n]) + " reads the wrong remat";
      registers.run (block.nodes[n]);
    }
  return results.size () == plan.remats.size () ? ""
                                                : "the remats are out of order";
}

std::string
check_splits (const region &block, const split_plan &plan,
              const load_remat_limits &limits)
{
  // Those before each node.
  std::vector<std::vector<const split *>> stores (block.nodes.size () + 1);
  std::vector<std::vector<std::pair<const split *, const reload *>>> reloads (
      block.nodes.size ());
  for (const split &part : plan.splits)
    {
      if (part.slot >= 0)
        stores.at (block.values[part.value].def + 1).push_back (&part);
      for (const reload &step : part.reloads)
        reloads.at (step.place).emplace_back (&part, &step);
    }

  register_file registers (block);
  std::map<int, int> slots;
  auto is_right = [&] (const split &part, const reload &step)
    {
      int def = block.values[part.value].def;
      // It must not bring back a value that the variable no longer has.
      if (part.borrowed && (step.remats_load || !registers.holds (part.value)))
        return false;
      if (step.users.empty () ? !part.borrowed
                              : step.users.front () < step.place)
        return false;
      if (!step.remats_load)
        return part.slot < 0
                   ? registers.holds (part.value)
                   : slots.count (part.slot) && slots[part.slot] == part.value;
      return def >= 0 && def < step.place && step.users.front () <= limits[def]
             && std::all_of (
                 block.nodes[def].uses.begin (), block.nodes[def].uses.end (),
                 [&] (int v) { return registers.holds (v); });
    };
  for (int n = 0; n < block.size (); n++)
    {
      for (const split *part : stores[n])
        slots[part->slot] = part->value;
      for (auto [part, step] : reloads[n])
        {
          if (!is_right (*part, *step))
            return "a reload before " + name_of (block.nodes[n])
                   + " gives the wrong value";
          // It may be folded into its user, so the source must last till then.
          if (!part->borrowed && step->users.front () > n)
            reloads[step->users.front ()].emplace_back (part, step);
        }
      registers.run (block.nodes[n]);
    }
  return "";
}

} // namespace snug::sched
