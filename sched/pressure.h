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

// The registers of BANK that ITEM keeps from other values while it runs.
int clobbered_by (const region &block, const node &item, int bank);

// The pressure at each point.  At a call it includes the clobbered registers.
std::vector<pressure> pressure_profile (const region &block,
                                        const order &sequence);

pressure peak_of (const std::vector<pressure> &profile);

// The sum, over all points and banks, of the pressure beyond the limit.
long total_excess (const region &block, const std::vector<pressure> &profile);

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
