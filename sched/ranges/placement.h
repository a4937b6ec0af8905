// Decides which pieces are in registers, without yet saying in which.

#ifndef SNUG_SCHED_RANGES_PLACEMENT_H
#define SNUG_SCHED_RANGES_PLACEMENT_H

#include "sched/ranges/min-cut.h"
#include "sched/ranges/pieces.h"

#include <functional>

namespace snug::sched::ranges
{

// Finds the cheapest loads and stores for one value, exactly.
class placer
{
public:
  placer (const layout &all, int value);

  // PRICE_OF gives what a piece pays for a register.  It is min_cut::must if
  // the piece can have none, and the negative of that if it must have one.
  // Returns false if that cannot be met.
  bool solve (const std::function<int64_t (const piece &)> &price_of,
              budget &steps);
  bool in_register (const piece &part) const;
  bool is_dirty (const piece &part) const;
  // Of the loads and stores that it has chosen.
  int64_t cost () const;

private:
  int dirty_node (const piece &part) const;

  const layout &m_all;
  const range &m_range;
  bool m_is_stored;
  min_cut m_cut;
};

// Leaves no slot with more pieces than registers.  Returns false if it cannot.
bool place_all (layout &all, budget &steps);

} // namespace snug::sched::ranges

#endif
