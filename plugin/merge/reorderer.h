// Looks for a faster order of a region on in-order pipelines, for a given
// choice of registers.

#ifndef SNUG_PLUGIN_MERGE_REORDERER_H
#define SNUG_PLUGIN_MERGE_REORDERER_H

#include "plugin/merge/simulator.h"
#include "sched/random.h"

#include <limits>

namespace snug::merge
{

class reorderer
{
public:
  // Changes the order of NAMES.  An order is better if it is faster on the
  // MODELS as a whole, and on none of them, nor on GUARD, slower than the first
  // order is on the one of BASELINES.
  reorderer (const region &code, plan &names,
             std::vector<const simulator *> models = {},
             const std::vector<const simulator *> &baselines = {},
             const simulator *guard = nullptr);

  // Call this after any change to the registers, and before the rest.
  void find_dependences ();
  // Is every model already as fast as its units allow?
  bool is_optimal () const;
  bool has_gained () const;

  // Tries the order of a list scheduler that gives up a cycle now for
  // PATIENCE cycles of critical path.
  void try_list_schedule (int patience);
  // Tries to move an operation, with those that it drags along.
  void try_move (sched::random_source &dice, bool take_any = false);

private:
  void add_dependence (int earlier, int later);
  std::vector<int> deadlines () const;
  int cost (const std::vector<int> &order);
  void consider (bool take_any);

  const region &m_code;
  plan &m_names;
  std::vector<const simulator *> m_models;
  std::vector<int> m_first_cycles;
  const simulator *m_guard;
  int m_guard_cycles = 0;
  std::vector<op_set> m_before, m_after;
  int m_cost = std::numeric_limits<int>::max ();
  std::vector<int> m_candidate, m_scratch;
};

} // namespace snug::merge

#endif
