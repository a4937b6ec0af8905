// Register pressure.  An order of N nodes has N + 1 points: point 0 is the
// entry, and point I + 1 is just after the node in place I.

#ifndef SNUG_SCHED_PRESSURE_H
#define SNUG_SCHED_PRESSURE_H

#include "sched/region.h"

namespace snug::sched
{

// A number of registers for each bank.
using pressure = std::array<int, max_banks>;

// The points at which a value holds its registers, both included.
struct live_range
{
  int first;
  int last;
};

// POSITION gives the place of each node.  A result that nothing reads still
// holds a register at one point.
live_range range_of (const value &item, const std::vector<int> &position);

// LEVEL, plus the registers that ITEM destroys if it is a call.
pressure with_clobbers (const region &block, const node &item, pressure level);

// The pressure at each point.  At a call it includes the clobbered registers.
// Variables marked in IN_MEMORY are left out.
std::vector<pressure>
pressure_profile (const region &block, const order &sequence,
                  const std::vector<int> &position,
                  const std::vector<char> &in_memory = {});

pressure peak_of (const std::vector<pressure> &profile);

// An order, with what every estimate needs to know about it.
struct order_profile
{
  order_profile (const region &block, order of);

  order sequence;
  std::vector<int> position;
  std::vector<pressure> levels;
  pressure peak;
};

// Follows the live values while a strategy places nodes from the bottom up.
class pressure_tracker
{
public:
  explicit pressure_tracker (const region &block);

  bool is_live (int v) const { return m_live[v]; }
  const pressure &current () const { return m_current; }

  // How the pressure would change if node N were placed next.
  pressure effect_of (int n) const;
  void place (int n);

private:
  const region &m_block;
  std::vector<char> m_live;
  pressure m_current{};
};

} // namespace snug::sched

#endif
