// Looks for a faster order of a region on in-order pipelines, for a given
// choice of registers.

#ifndef SNUG_SCHED_RVV_REORDERER_H
#define SNUG_SCHED_RVV_REORDERER_H

#include "sched/rvv/simulator.h"
#include "sched/random.h"

#include <limits>

namespace snug::sched::rvv
{

class reorderer
{
public:
  // Changes the order of CHANGE, to gain on the MODELS as a whole.  Each has to
  // beat the first order's time on its one of BASELINES, and a loss on any, or
  // on GUARD, weighs heavily.  Without models, every valid order is taken.
  reorderer (const region &code, plan &change,
             std::vector<const simulator *> models = {},
             const std::vector<const simulator *> &baselines = {},
             const simulator *guard = nullptr);

  // Call this after any change to the registers, and before the rest.
  void find_dependences ();
  // Is every model already within a cycle of what its units allow?
  bool is_optimal () const;
  bool has_gained () const;

  // Tries the order of a list scheduler that gives up a cycle now for
  // PATIENCE cycles of critical path.
  void try_list_schedule (int patience);
  // Tries to move an operation, with those that it drags along.
  void try_move (random_source &random);

private:
  void add_dependence (int earlier, int later);
  std::vector<int> deadlines () const;
  int cost (const std::vector<int> &order);
  void consider ();

  const region &m_code;
  plan &m_plan;
  std::vector<const simulator *> m_models;
  std::vector<int> m_baseline_cycles;
  const simulator *m_guard;
  int m_guard_cycles = 0;
  std::vector<op_set> m_before, m_after;
  int m_cost = std::numeric_limits<int>::max ();
  std::vector<int> m_candidate, m_scratch;
};

} // namespace snug::sched::rvv

#endif
