// Regions for the tests: small ones by hand, and random ones.

#ifndef SNUG_TESTSUITE_UNIT_REGIONS_H
#define SNUG_TESTSUITE_UNIT_REGIONS_H

#include "sched/random.h"
#include "sched/region.h"

#include <algorithm>

namespace snug::sched
{

enum
{
  gpr,
  fpr
};

// Builds a region in which each value has a variable of its own.
class sketch
{
public:
  explicit sketch (int registers, core cpu = {})
  {
    block.name = "sketch";
    block.cpu = cpu;
    block.banks = { { "GPR", registers, registers / 2, false },
                    { "FP", registers, 0, true } };
  }

  int live_in (int bank = gpr, int width = 1)
  {
    block.variables.push_back ({ bank, width });
    block.values.emplace_back ().variable
        = static_cast<int> (block.variables.size ()) - 1;
    m_def.push_back (-1);
    return static_cast<int> (block.values.size ()) - 1;
  }

  // Adds a node without a result.
  node &consume (const std::vector<int> &operands,
                 node::kind_type kind = node::store)
  {
    node &item = block.nodes.emplace_back ();
    item.id = item.input_rank = block.size () - 1;
    item.kind = kind;
    for (int v : operands)
      if (!std::count (item.uses.begin (), item.uses.end (), v))
        {
          item.uses.push_back (v);
          if (m_def[v] >= 0)
            item.preds.push_back (
                { m_def[v], block.nodes[m_def[v]].latency, true });
        }
    return item;
  }

  // Adds a node, and returns its result.
  int compute (const std::vector<int> &operands, int latency = 1,
               int bank = gpr, int width = 1)
  {
    int result = live_in (bank, width);
    node &item = consume (operands, node::plain);
    item.latency = latency;
    item.defs = { result };
    m_def[result] = item.id;
    return result;
  }

  int keep (int v)
  {
    block.values[v].live_out = true;
    return v;
  }

  region finish () const
  {
    region result = block;
    result.link ();
    return result;
  }

  region block;

private:
  std::vector<int> m_def;
};

// COUNT loads, and then a store of each.
inline region
loads_then_stores (int count, int registers)
{
  sketch draft (registers);
  for (int i = 0; i < count; i++)
    draft.compute ({});
  for (int v = 0; v < count; v++)
    draft.consume ({ v });
  return draft.finish ();
}

// Has pairs, calls, dead results, constants and orderings.
inline region
random_region (int seed, int nodes)
{
  random_source random (seed);
  int registers = 2 + random.below (6), width = 1 + random.below (4);
  sketch draft (registers, { width, 16 * random.below (2), { 2, 1, 1 } });
  for (int i = 1 + random.below (4); i > 0; i--)
    draft.live_in (random.below (2));
  for (int n = 0; n < nodes; n++)
    {
      std::vector<int> operands (random.below (4));
      for (int &v : operands)
        v = random.below (static_cast<int> (draft.block.values.size ()));
      int latency = 1 + random.below (6), bank = random.below (2);
      if (random.below (4))
        draft.compute (operands, latency, bank, random.below (8) ? 1 : 2);
      else
        draft.consume (operands, random.below (4) ? node::store : node::call);
      if (n > 0 && random.below (6) == 0)
        draft.block.nodes[n].preds.push_back ({ random.below (n), 0, false });
    }
  draft.block.splits = seed % 3 == 2;
  for (value &item : draft.block.values)
    {
      item.live_out = random.below (8) == 0;
      if (random.below (16) == 0)
        draft.block.variables[item.variable].kind = variable::constant;
    }
  for (node &item : draft.block.nodes)
    if (!item.defs.empty () && !item.uses.empty () && random.below (3) == 0)
      item.overwrites = { item.uses[0] };
  for (variable &item : draft.block.variables)
    item.borrowable = item.kind == variable::ordinary && item.width == 1
                      && random.below (8) == 0;
  draft.block.banks[gpr].paid_for = 1;
  draft.block.banks[gpr].save_cost = seed % 5 == 4 ? cost_unit : 0;
  return draft.finish ();
}

} // namespace snug::sched

#endif
