// Chooses registers for the webs of a region, for a given order.  Every step
// moves one web to registers that are free for its whole life, so the plan is
// valid at all times.

#ifndef SNUG_SCHED_RVV_RENAMER_H
#define SNUG_SCHED_RVV_RENAMER_H

#include "sched/rvv/simulator.h"
#include "sched/random.h"

namespace snug::sched::rvv
{

class renamer
{
public:
  // Changes the shifts of CHANGE.  Its order must stay as it is meanwhile.
  renamer (const region &code, plan &change);

  // Puts each web as far as possible from other users of its registers.
  void spread ();
  // Shortens the chains that false reads make, in at most TRIALS simulations.
  void shorten_chains (const simulator &model, bool agnostic_reads, int trials);
  // Undoes the renamings that the order does not need.
  void restore ();
  // Puts both ends of copies into the same registers where they fit.
  void join_copies ();
  // Moves each web to any registers that are free, for testing.
  void scramble (random_source &random);

private:
  struct span
  {
    int first, last;
  };

  bool fits (int web, int shift, bool joining = false) const;
  bool is_copy_of (int target, int source) const;
  int reuse_cost (int web, int shift) const;
  void move (int web, int shift);

  const region &m_code;
  plan &m_plan;
  std::vector<span> m_spans;
  std::array<std::vector<int>, register_count> m_values_in;
  // The webs that can move, those with the fewest places to go first.
  std::vector<int> m_movable;
};

} // namespace snug::sched::rvv

#endif
